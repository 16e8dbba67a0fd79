import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { app, dialog, powerMonitor, powerSaveBlocker, protocol, session } from 'electron';
import { createHandler } from '../core/api/handler.ts';
import { Backend } from '../core/app/backend.ts';
import { appHome } from '../core/base-models/home.ts';
import { explain } from '../core/problem.ts';
import { isOurs, scheme } from './policy.ts';
import { closeProofs } from './proof-window.ts';
import { lockDown } from './session.ts';
import { openWindow } from './window.ts';
import { startWorker } from './worker.ts';

let blocker: number | undefined;
function keepAwake(awake: boolean): void {
  if (awake) blocker ??= powerSaveBlocker.start('prevent-app-suspension');
  else if (blocker !== undefined) {
    powerSaveBlocker.stop(blocker);
    blocker = undefined;
  }
}

async function start(): Promise<void> {
  const backend = new Backend({ startWorker, keepAwake });
  const handle = createHandler(backend);
  await lockDown(session.defaultSession);
  protocol.handle(scheme, (request) => (isOurs(request.url) ? handle(request) : new Response(null, { status: 403 })));
  powerMonitor.on('suspend', () => backend.current?.lock());
  powerMonitor.on('lock-screen', () => backend.current?.lock());
  await backend.openLast();
  const window = openWindow();
  // Locking, and opening another project, take away what was on show.
  backend.events.listen((topics) => topics.includes('all') && closeProofs(window));
  app.on('second-instance', () => {
    if (window.isDestroyed()) return; // it is quitting
    if (window.isMinimized()) window.restore();
    window.focus();
  });
  // After the window has agreed to close, so that its last edits and samples have been taken.
  app.once('will-quit', (event) => {
    event.preventDefault();
    backend[Symbol.asyncDispose]().finally(() => app.exit());
  });
}

// Workers inherit it.
if (app.isPackaged) process.env.VOICEKEEP_PACKED_MODELS = join(process.resourcesPath, 'models');

// Chromium's own files. By default Windows lets them roam to a server, and macOS mixes them in with ours.
const profile = resolve(appHome(), 'electron');
mkdirSync(profile, { recursive: true });
app.setPath('userData', profile);

if (app.requestSingleInstanceLock()) {
  protocol.registerSchemesAsPrivileged([
    { scheme, privileges: { standard: true, secure: true, supportFetchAPI: true, stream: true } },
  ]);
  app.enableSandbox();
  app.commandLine.appendSwitch('no-proxy-server'); // or Windows looks up a proxy on the network
  app.on('window-all-closed', () => app.quit());
  // Awaiting this at the top level would deadlock: "ready" waits for the module to finish.
  app
    .whenReady()
    .then(start)
    .catch((error) => {
      dialog.showErrorBox(app.name, explain(error));
      app.exit(1);
    });
} else app.quit();
