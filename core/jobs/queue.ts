/** The background jobs of an open project. Each is kept in its own vault's database, so it goes on after a restart. */
import { randomUUID } from 'node:crypto';
import { TimeLeft } from '../../native-models/progress.ts';
import { heldOpen } from '../circles/access.ts';
import { type Failure, failureOf } from '../problem.ts';
import type { Project } from '../project/project.ts';
import type { RunOptions } from './run-task.ts';
import type { Kind, Result, Task } from './tasks.ts';

/** Jobs in one lane run in turn. So a take is never kept waiting, and only one model is in memory. */
const lanes = {
  learn: 'engine',
  draft: 'engine',
  dataCheck: 'engine',
  trials: 'engine',
  tryDevices: 'engine',
  align: 'engine',
  listen: 'engine',
  timeWords: 'engine',
  lesson: 'lessons',
  dictionary: 'engine',
  deposit: 'files',
  dataset: 'files',
  saveReport: 'files',
  import: 'files',
  export: 'files',
  prepare: 'sound',
  take: 'takes',
  models: 'models',
  backup: 'backup',
} satisfies Partial<Record<Kind, string>>;
const mostCrashes = 2;

export type JobTask = Task<keyof typeof lanes>;
export type Ended = { [K in keyof typeof lanes]: Task<K> & Result<K> }[keyof typeof lanes];

export interface Job {
  id: string;
  task: JobTask;
  circle?: string;
  state: 'waiting' | 'running' | 'done' | 'failed';
  progress?: { step: string; share: number; secondsLeft?: number };
  result?: Ended;
  failure?: Failure;
}

export interface QueueHost {
  run(task: Task, place: Project, options: RunOptions): Promise<object>;
  /** Runs in the transaction that ends a job, and may add more. True if the result is worth showing. */
  onDone(ended: Ended, place: Project): boolean;
  /** A job has left the queue, or will not run again. */
  onEnded(task: JobTask, place: Project): void;
  onUpdate(): void;
}

interface Running extends Pick<Job, 'progress'> {
  kind: JobTask['kind'];
  stop: AbortController;
  ended: Promise<void>;
}

export class JobQueue implements AsyncDisposable {
  readonly #places: () => Project[];
  readonly #host: QueueHost;
  readonly #running = new Map<string, Running>();
  /** Ends that could not be stored, as on a full disk. */
  readonly #unstored = new Map<string, Failure>();
  #pauses = 0;

  /** `places` gives the vaults that are open now, the open vault first. */
  constructor(places: () => Project[], host: QueueHost) {
    this.#places = places;
    this.#host = host;
  }

  get isBusy(): boolean {
    return this.#running.size > 0;
  }

  list(): Job[] {
    return this.#placed().map(({ job }) => job);
  }

  #placed(): { job: Job; place: Project }[] {
    return this.#places().flatMap((place) => {
      const rows = place.vault.db.prepare<[], { id: string; task: string; outcome: string | null }>(
        'SELECT * FROM jobs ORDER BY rowid',
      );
      return rows.all().map(({ id, task, outcome }) => {
        const running = this.#running.get(id);
        const failure = this.#unstored.get(id);
        const state = running ? { state: 'running', progress: running.progress } : { state: 'waiting' };
        const now = failure ? { state: 'failed', failure } : outcome ? JSON.parse(outcome) : state;
        return { place, job: { id, task: JSON.parse(task), circle: place.circle?.id, ...now } };
      });
    });
  }

  /** Adds nothing if the same task is already waiting or running. An earlier outcome of it is dropped. */
  add(task: JobTask, { vault: { db } } = this.#places()[0]!): string {
    const json = JSON.stringify(task);
    db.prepare('DELETE FROM jobs WHERE task = ? AND outcome NOT NULL').run(json);
    const known = db.prepare<[string], string>('SELECT id FROM jobs WHERE task = ?').pluck().get(json);
    const id = known ?? randomUUID();
    if (!known) db.prepare('INSERT INTO jobs (id, task) VALUES (?, ?)').run(id, json);
    this.#unstored.delete(id);
    queueMicrotask(() => this.#advanceUnattended());
    return id;
  }

  /** Cancels a job, or dismisses one that has ended. */
  async remove(id: string): Promise<void> {
    const found = this.#placed().find(({ job }) => job.id === id);
    if (!found) return;
    using place = heldOpen(found.place);
    place.vault.db.prepare('DELETE FROM jobs WHERE id = ?').run(id);
    const running = this.#running.get(id);
    running?.stop.abort();
    await running?.ended;
    this.#host.onEnded(found.job.task, place);
    this.advance();
  }

  /** Starts the next job in each lane. Drafting can take hours and goes on where it stopped, so it gives way. */
  advance(): void {
    if (this.#pauses) return;
    const active = this.#placed().filter(({ job: { state } }) => state === 'waiting' || state === 'running');
    for (const [lane, jobs] of Map.groupBy(active, ({ job }) => lanes[job.task.kind])) {
      const { job, place } = jobs.find((own) => own.job.task.kind !== 'draft') ?? jobs.at(-1)!;
      const { id, task } = job;
      const busy = this.#running.entries().find(([, own]) => lanes[own.kind] === lane);
      if (busy && busy[0] !== id && busy[1].kind === 'draft') busy[1].stop.abort();
      if (busy) continue;
      const stop = new AbortController();
      const ended = this.#run(id, task, place, stop.signal)
        .catch((error) => void this.#unstored.set(id, failureOf(error)))
        .then(() => {
          this.#running.delete(id);
          this.#advanceUnattended();
        });
      this.#running.set(id, { kind: task.kind, stop, ended });
    }
    this.#host.onUpdate();
  }

  /** Nobody would catch its failure. If the disk has gone, each request says so, and the jobs go on when it is back. */
  #advanceUnattended(): void {
    try {
      this.advance();
    } catch {
      this.#host.onUpdate();
    }
  }

  async #run(id: string, task: JobTask, shown: Project, signal: AbortSignal): Promise<void> {
    using place = heldOpen(shown);
    const { db } = place.vault;
    const timeLeft = new TimeLeft();
    const onProgress: RunOptions['onProgress'] = (progress) => {
      const share = Math.min(1, progress.done / progress.total);
      this.#running.get(id)!.progress = { step: progress.task, share, secondsLeft: timeLeft.after(progress) };
      if (this.#places().some(({ circle }) => circle?.id === place.circle?.id)) this.#host.onUpdate();
    };
    const end = (kept: JobTask, outcome: Partial<Job>) =>
      db
        .prepare('UPDATE jobs SET task = ?, outcome = ? WHERE id = ?')
        .run(JSON.stringify(kept), JSON.stringify(outcome), id);
    try {
      const returned = await this.#host.run(task, place, { onProgress, signal });
      // A finished import keeps no names: one may be that of a file that was refused for being restricted.
      const kept = task.kind === 'import' ? { ...task, paths: [], overrides: undefined } : task;
      const result = { ...kept, ...returned } as Ended;
      db.transaction(() => {
        if (this.#host.onDone(result, place)) end(kept, { state: 'done', result });
        else db.prepare('DELETE FROM jobs WHERE id = ?').run(id);
      }).immediate();
    } catch (error) {
      if (signal.aborted) return;
      const failure = failureOf(error);
      const count = db.prepare<[string], number>(
        'UPDATE jobs SET crashes = crashes + 1 WHERE id = ? RETURNING crashes',
      );
      if (failure.reason === 'crashed' && count.pluck().get(id)! <= mostCrashes) return;
      end(task, { state: 'failed', failure });
      return;
    }
    this.#host.onEnded(task, place);
  }

  /** Stops the running jobs, and lets them go on afterwards. */
  async pausedFor<T>(work: () => Promise<T>): Promise<T> {
    await this[Symbol.asyncDispose]();
    try {
      return await work();
    } finally {
      this.#pauses--;
      this.advance();
    }
  }

  /** Stops the running jobs. They go on when the project is next opened. */
  async [Symbol.asyncDispose](): Promise<void> {
    this.#pauses++;
    const running = [...this.#running.values()];
    for (const { stop } of running) stop.abort();
    await Promise.all(running.map(({ ended }) => ended));
  }
}
