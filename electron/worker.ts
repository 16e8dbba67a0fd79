import { utilityProcess } from 'electron';
import type { StartWorker } from '../core/jobs/run-task.ts';

/** In place of Node's `fork`, which an installed app refuses: it may not be run as plain Node. */
export const startWorker: StartWorker = (script) => {
  const child = utilityProcess.fork(script, [], { serviceName: 'Voicekeep engine' });
  // Such as running out of memory. With no listener it would be thrown here, and "exit" follows anyway.
  child.on('error', (type, location) => console.error(`The engine stopped: ${type} at ${location}`));
  // Until it has spawned there is nothing to kill.
  const spawned = new Promise<void>((resolve) => child.once('spawn', resolve));
  return {
    send: (order) => child.postMessage(order),
    onReport: (listener) => child.on('message', listener),
    onExit: (listener) => child.once('exit', listener),
    kill: () => void spawned.then(() => child.kill()),
  };
};
