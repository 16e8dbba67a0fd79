import { BrowserWindow } from 'electron';

/** Shows a written proof of consent. Another program would need it saved outside its vault. */
export function showProof(parent: BrowserWindow, address: string): void {
  const window = new BrowserWindow({
    parent,
    width: 900,
    height: 760,
    webPreferences: { sandbox: true, spellcheck: false, plugins: true }, // Chromium's PDF viewer counts as a plugin
  });
  window.removeMenu();
  window.webContents.on('will-navigate', (event) => event.preventDefault());
  window.webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  window.loadURL(address);
}

export function closeProofs(parent: BrowserWindow): void {
  if (!parent.isDestroyed()) for (const child of parent.getChildWindows()) child.destroy();
}
