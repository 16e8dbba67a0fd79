// CommonJS, because a sandboxed preload cannot be an ES module.
const { contextBridge, ipcRenderer, webUtils }: typeof import('electron') = require('electron');

const desktop: import('./bridge.ts').Desktop = {
  pathOf: (file) => webUtils.getPathForFile(file),
  chooseFolder: (title) => ipcRenderer.invoke('choose-folder', title),
  setWords: (words) => ipcRenderer.send('words', words),
  onGoTo(listener) {
    const relay = (_: unknown, path: string) => listener(path);
    ipcRenderer.on('go-to', relay);
    return () => void ipcRenderer.off('go-to', relay);
  },
};
contextBridge.exposeInMainWorld('desktop', desktop);
