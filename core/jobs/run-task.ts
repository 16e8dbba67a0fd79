/** Runs one task in a process of its own, since the engine blocks its thread and can be stopped only by a kill. */
import { fork } from 'node:child_process';
import { extname, join } from 'node:path';
import type { Progress } from '../../native-models/progress.ts';
import type { Pass } from '../circles/access.ts';
import { type Failure, Problem, Refusal } from '../problem.ts';
import type { Kind, Result, Task } from './tasks.ts';

export interface Order {
  /** The project's. Only restoring has none. */
  folder?: string;
  task: Task;
  /** The id of the circle that it is for. */
  circle?: string;
  pass?: Pass;
}

export type Report = { progress: Progress } | { changed: string } | { result: unknown } | { failure: Failure };

/** What a child process and Electron's utility process have in common. */
export interface Worker {
  send(order: Order): void;
  onReport(listener: (report: Report) => void): void;
  onExit(listener: () => void): void;
  kill(): void;
}
export type StartWorker = (script: string) => Worker;

export const forkWorker: StartWorker = (script) => {
  const child = fork(script, { execArgv: [], stdio: ['ignore', 'ignore', 'inherit', 'ipc'] });
  return {
    send: (order) => child.send(order),
    onReport: (listener) => child.on('message', listener),
    onExit: (listener) => child.on('close', listener).on('error', listener),
    kill: () => child.kill('SIGKILL'),
  };
};

export interface RunOptions {
  onProgress?(progress: Progress): void;
  onChanged?(recordingId: string): void;
  signal: AbortSignal;
}

/** Settles once the process has gone, so that it holds no file. */
export function runTask<K extends Kind>(
  start: StartWorker,
  order: Order,
  { onProgress, onChanged, signal }: RunOptions,
): Promise<Result<K>> {
  const { promise, resolve, reject } = Promise.withResolvers<Result<K>>();
  const worker = start(join(import.meta.dirname, `worker${extname(import.meta.filename)}`));
  let settle = () => reject(signal.reason ?? new Refusal('crashed', 'the engine stopped unexpectedly'));
  worker.onReport((report) => {
    if ('progress' in report) return onProgress?.(report.progress);
    if ('changed' in report) return onChanged?.(report.changed);
    if ('result' in report) settle = () => resolve(report.result as Result<K>);
    else {
      const { reason, message } = report.failure;
      settle = () => reject(reason ? new Refusal(reason, message) : new Problem(message));
    }
    worker.kill();
  });
  worker.onExit(() => {
    signal.removeEventListener('abort', worker.kill);
    settle();
  });
  signal.addEventListener('abort', worker.kill);
  if (signal.aborted) worker.kill();
  else worker.send(order);
  return promise;
}
