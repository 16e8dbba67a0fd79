import { app, dialog, powerMonitor, powerSaveBlocker, protocol, session, utilityProcess } from 'electron';
import { createHandler } from '../core/api/handler.ts';
import { Backend } from '../core/app/backend.ts';
import type { StartWorker } from '../core/jobs/run-task.ts';
import { explain } from '../core/problem.ts';
import { isOurs, scheme } from './policy.ts';
import { lockDown } from './session.ts';
import { openWindow } from './window.ts';

const startWorker: StartWorker = (script) => {
  const child = utilityProcess.fork(script, [], { serviceName: 'Voicekeep engine' });
  // Until it has spawned there is nothing to kill.
  const spawned = new Promise<void>((resolve) => child.once('spawn', resolve));
  return {
    send: (order) => child.postMessage(order),
    onReport: (listener) => child.on('message', listener),
    onExit: (listener) => child.once('exit', listener),
    kill: () => void spawned.then(() => child.kill()),
  };
};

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
  app.on('second-instance', () => {
    if (window.isMinimized()) window.restore();
    window.focus();
  });
  // After the window has agreed to close, so that its last edits and samples have been taken.
  app.once('will-quit', (event) => {
    event.preventDefault();
    backend[Symbol.asyncDispose]().finally(() => app.exit());
  });
}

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
