/** The background jobs of an open project. They are kept in its database, so they go on after a restart. */
import { randomUUID } from 'node:crypto';
import { TimeLeft } from '../../native-models/progress.ts';
import { type Failure, failureOf } from '../problem.ts';
import type { Vault } from '../project/vault.ts';
import type { RunOptions } from './run-task.ts';
import type { Kind, Result, Task } from './tasks.ts';

/** Jobs in one lane run in turn. So a take is never kept waiting, and only one model is in memory. */
const lanes = {
  learn: 'engine',
  draft: 'engine',
  erase: 'engine',
  import: 'files',
  export: 'files',
  prepare: 'sound',
  take: 'takes',
  models: 'models',
} satisfies Partial<Record<Kind, string>>;
const mostCrashes = 2;

export type JobTask = Task<keyof typeof lanes>;
export type Ended = { [K in keyof typeof lanes]: Task<K> & Result<K> }[keyof typeof lanes];

export interface Job {
  id: string;
  task: JobTask;
  state: 'waiting' | 'running' | 'done' | 'failed';
  progress?: { step: string; share: number; secondsLeft?: number };
  result?: Ended;
  failure?: Failure;
}

export interface QueueHost {
  run(task: Task, options: RunOptions): Promise<object>;
  /** Runs in the transaction that ends a job, and may add more. True if the result is worth showing. */
  onDone(ended: Ended): boolean;
  /** A job has left the queue, or will not run again. */
  onEnded(task: JobTask): void;
  onUpdate(): void;
}

export class JobQueue implements AsyncDisposable {
  readonly #db: Vault['db'];
  readonly #host: QueueHost;
  readonly #running = new Map<
    string,
    { lane: string; stop: AbortController; ended: Promise<void> } & Pick<Job, 'progress'>
  >();
  /** Ends that could not be stored, as on a full disk. */
  readonly #unstored = new Map<string, Failure>();
  #closed = false;

  constructor(vault: Vault, host: QueueHost) {
    this.#db = vault.db;
    this.#host = host;
  }

  list(): Job[] {
    const rows = this.#db.prepare<[], { id: string; task: string; outcome: string | null }>(
      'SELECT * FROM jobs ORDER BY rowid',
    );
    return rows.all().map(({ id, task, outcome }) => {
      const running = this.#running.get(id);
      const failure = this.#unstored.get(id);
      const state = running ? { state: 'running', progress: running.progress } : { state: 'waiting' };
      return {
        id,
        task: JSON.parse(task),
        ...(failure ? { state: 'failed', failure } : outcome ? JSON.parse(outcome) : state),
      };
    });
  }

  /** Adds nothing if the same task is already waiting or running. An earlier outcome of it is dropped. */
  add(task: JobTask): string {
    const json = JSON.stringify(task);
    this.#db.prepare('DELETE FROM jobs WHERE task = ? AND outcome NOT NULL').run(json);
    const known = this.#db.prepare<[string], string>('SELECT id FROM jobs WHERE task = ?').pluck().get(json);
    const id = known ?? randomUUID();
    if (!known) this.#db.prepare('INSERT INTO jobs (id, task) VALUES (?, ?)').run(id, json);
    this.#unstored.delete(id);
    queueMicrotask(() => this.advance());
    return id;
  }

  /** Cancels a job, or dismisses one that has ended. */
  async remove(id: string): Promise<void> {
    const job = this.list().find((own) => own.id === id);
    if (!job) return;
    this.#db.prepare('DELETE FROM jobs WHERE id = ?').run(id);
    const running = this.#running.get(id);
    running?.stop.abort();
    await running?.ended;
    this.#host.onEnded(job.task);
    this.advance();
  }

  /** Starts the next job in each lane. Drafting can take hours and goes on where it stopped, so it gives way. */
  advance(): void {
    if (this.#closed) return;
    const active = this.list().filter(({ state }) => state === 'waiting' || state === 'running');
    for (const [lane, jobs] of Map.groupBy(active, ({ task }) => lanes[task.kind])) {
      const { id, task } = jobs.find((job) => job.task.kind !== 'draft') ?? jobs.at(-1)!;
      const busy = this.#running.entries().find(([, own]) => own.lane === lane);
      if (busy && busy[0] !== id) busy[1].stop.abort();
      if (busy) continue;
      const stop = new AbortController();
      const ended = this.#run(id, task, stop.signal)
        .catch((error) => void this.#unstored.set(id, failureOf(error)))
        .then(() => {
          this.#running.delete(id);
          this.advance();
        });
      this.#running.set(id, { lane, stop, ended });
    }
    this.#host.onUpdate();
  }

  async #run(id: string, task: JobTask, signal: AbortSignal): Promise<void> {
    const timeLeft = new TimeLeft();
    const onProgress: RunOptions['onProgress'] = (progress) => {
      const share = Math.min(1, progress.done / progress.total);
      this.#running.get(id)!.progress = { step: progress.task, share, secondsLeft: timeLeft.after(progress) };
      this.#host.onUpdate();
    };
    const end = (outcome: Partial<Job>) =>
      this.#db.prepare('UPDATE jobs SET outcome = ? WHERE id = ?').run(JSON.stringify(outcome), id);
    try {
      const result = { ...task, ...(await this.#host.run(task, { onProgress, signal })) } as Ended;
      this.#db
        .transaction(() => {
          if (this.#host.onDone(result)) end({ state: 'done', result });
          else this.#db.prepare('DELETE FROM jobs WHERE id = ?').run(id);
        })
        .immediate();
    } catch (error) {
      if (signal.aborted) return;
      const failure = failureOf(error);
      const count = this.#db.prepare<[string], number>(
        'UPDATE jobs SET crashes = crashes + 1 WHERE id = ? RETURNING crashes',
      );
      if (failure.reason === 'crashed' && count.pluck().get(id)! <= mostCrashes) return;
      end({ state: 'failed', failure });
      return;
    }
    this.#host.onEnded(task);
  }

  /** Stops the running jobs. They go on when the project is next opened. */
  async [Symbol.asyncDispose](): Promise<void> {
    this.#closed = true;
    const running = [...this.#running.values()];
    for (const { stop } of running) stop.abort();
    await Promise.all(running.map(({ ended }) => ended));
  }
}
