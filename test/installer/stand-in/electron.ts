/** As much of Electron as the shell calls. The window is a Chromium, and the app's scheme is served on loopback. */
import { fork, spawn } from 'node:child_process';
import { EventEmitter } from 'node:events';
import { serveToBrowser } from '../../../core/app/browser-shell.ts';
import { findBrowser } from '../../../scripts/find-browser.ts';

const nothing = () => {};
/** Settings that have no meaning here. */
const ignoring = (...methods: string[]) =>
  Object.assign(new EventEmitter(), Object.fromEntries(methods.map((name) => [name, nothing])));

let profile: string;
let served: ReturnType<typeof serveToBrowser>;

export const app = Object.assign(ignoring('enableSandbox'), {
  name: 'Voicekeep',
  isPackaged: true,
  commandLine: ignoring('appendSwitch'),
  setPath(_: 'userData', path: string) {
    profile = path;
  },
  requestSingleInstanceLock: () => true,
  whenReady: async () => {},
  quit: () => app.emit('will-quit', { preventDefault: nothing }),
  exit: (code = 0) => process.exit(code),
});

export const protocol = {
  registerSchemesAsPrivileged: nothing,
  handle(scheme: string, handler: (request: Request) => Promise<Response>) {
    served = serveToBrowser((request) =>
      handler(new Request(request.url.replace(/^http:\/\/[^/]+/, `${scheme}://app`), request)),
    );
  },
};

export const utilityProcess = {
  fork(script: string) {
    // Messages are structured clones, as in Electron.
    const execArgv = ['--import', import.meta.resolve('./parent-port.ts')];
    const child = fork(script, { execArgv, serialization: 'advanced' });
    return Object.assign(child, { postMessage: child.send });
  },
};

export class BrowserWindow {
  readonly webContents = Object.assign(ignoring('setWindowOpenHandler'), { ipc: ignoring('handle') });
  isDestroyed = () => false;
  getChildWindows = () => [];

  async loadURL() {
    const flags = [
      ...process.argv.slice(3),
      `--user-data-dir=${profile}`,
      '--headless',
      '--window-size=1280,820',
      '--use-fake-ui-for-media-stream',
      '--disable-background-networking',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    ];
    const browser = spawn(findBrowser()!, [...flags, (await served).address], { stdio: 'inherit' });
    browser.once('exit', () => app.emit('window-all-closed'));
    process.once('SIGTERM', () => browser.kill());
  }
}

const defaultSession = Object.assign(
  ignoring(
    'setPermissionCheckHandler',
    'setPermissionRequestHandler',
    'setDevicePermissionHandler',
    'setSpellCheckerEnabled',
    'setSpellCheckerLanguages',
    'setProxy',
  ),
  { webRequest: ignoring('onBeforeRequest') },
);
export const session = { defaultSession };
export const dialog = { showErrorBox: console.error };
export const Menu = ignoring('buildFromTemplate', 'setApplicationMenu');
export const powerMonitor = ignoring();
export const powerSaveBlocker = { start: () => 1, stop: nothing };
export const nativeTheme = {};
export const systemPreferences = {};
