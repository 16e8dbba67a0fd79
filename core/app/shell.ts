import type { StartWorker } from '../jobs/run-task.ts';

/** What differs between Electron and `voicekeep serve`. */
export interface Shell {
  startWorker: StartWorker;
  keepAwake?(awake: boolean): void;
}
