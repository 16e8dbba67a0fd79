import { join } from 'node:path';
import { app, BrowserWindow, dialog, Menu, nativeTheme } from 'electron';
import en from '../resources/locales/en.json' with { type: 'json' };
import { applicationMenu, editItems, type Words } from './menu.ts';
import { home, isOurs, isProof } from './policy.ts';
import { showProof } from './proof-window.ts';

export function openWindow(): BrowserWindow {
  const window = new BrowserWindow({
    width: 1280,
    height: 820,
    minWidth: 800,
    minHeight: 560,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#1e1a17' : '#faf5ec',
    webPreferences: {
      preload: join(import.meta.dirname, 'preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
      backgroundThrottling: false, // a take goes on while the window is hidden
    },
  });
  const page = window.webContents;
  let words: Words = en;
  const showMenu = () =>
    Menu.setApplicationMenu(Menu.buildFromTemplate(applicationMenu(words, (path) => page.send('go-to', path))));

  // The app moves between screens by the address's fragment, which is no navigation.
  page.on('will-frame-navigate', (event) => event.preventDefault());
  page.on('will-attach-webview', (event) => event.preventDefault());
  page.setWindowOpenHandler(({ url }) => {
    if (isProof(url)) setImmediate(showProof, window, url);
    return { action: 'deny' };
  });
  page.on('render-process-gone', (_, { reason }) => {
    if (reason === 'clean-exit') return;
    // A page that could not even start would be reloaded for ever.
    if (reason !== 'launch-failed' && reason !== 'integrity-failure') return page.reload();
    dialog.showErrorBox(app.name, `The window could not be started (${reason}). Install Voicekeep again.`);
    app.quit();
  });
  page.on('context-menu', (_, { isEditable, selectionText }) => {
    if (isEditable || selectionText) Menu.buildFromTemplate(editItems(words)).popup({ window });
  });
  // The page objects to closing while it records or has unsaved edits. Preventing this event closes it all the same.
  page.on('will-prevent-unload', (event) => {
    const buttons = [words['menu.stay'], words['menu.closeAnyway']];
    if (dialog.showMessageBoxSync(window, { type: 'question', message: words['menu.busy'], buttons, cancelId: 0 }))
      event.preventDefault();
  });

  page.ipc.on('words', (event, given: Partial<Words>) => {
    if (!isOurs(event.senderFrame?.url)) return;
    words = { ...en, ...given };
    showMenu();
  });
  page.ipc.handle('choose-folder', async (event, title: string) => {
    if (!isOurs(event.senderFrame?.url)) return undefined;
    // macOS shows the message, and the others the title.
    const { filePaths } = await dialog.showOpenDialog(window, {
      title,
      message: title,
      properties: ['openDirectory', 'createDirectory'],
    });
    return filePaths[0];
  });

  showMenu();
  window.loadURL(home);
  return window;
}
