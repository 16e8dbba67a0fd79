/** A project that is open in the app, with its jobs and takes. */
import { join } from 'node:path';
import { tryLock } from '../file-lock.ts';
import { clearIncoming } from '../import/incoming.ts';
import { followUps, isWorthShowing } from '../jobs/follow-ups.ts';
import { JobQueue } from '../jobs/queue.ts';
import { type RunOptions, runTask } from '../jobs/run-task.ts';
import type { Kind, Result, Task } from '../jobs/tasks.ts';
import { Refusal } from '../problem.ts';
import { openProject, type Project } from '../project/project.ts';
import { unfinishedTakes } from '../recording/takes.ts';
import type { Announce } from './events.ts';
import { OpenTakes } from './open-takes.ts';
import type { Shell } from './shell.ts';

export class Workspace implements AsyncDisposable {
  readonly project: Project;
  readonly jobs: JobQueue;
  readonly takes: OpenTakes;
  readonly #shell: Shell;
  readonly #announce: Announce;
  readonly #held: AsyncDisposableStack;
  readonly #errands = new Map<unknown, { stop: AbortController; ended: Promise<unknown> }>();

  constructor(folder: string, shell: Shell, announce: Announce) {
    using opening = new DisposableStack();
    const project = opening.use(openProject(folder));
    const lock = opening.use(tryLock(join(folder, '.lock')));
    if (!lock) throw new Refusal('inUse', `${folder}: this project is open in another Voicekeep. Close that one first`);
    this.project = project;
    this.#shell = shell;
    this.#announce = announce;
    this.jobs = new JobQueue(project.vault, {
      run: (task, options) => this.#run(task, options),
      onDone: (ended) => {
        for (const task of followUps(project, ended)) this.jobs.add(task);
        return isWorthShowing(ended);
      },
      onEnded: (task) => {
        if (task.kind === 'import') clearIncoming(project, (batch) => task.paths.includes(batch));
        announce('project');
      },
      onUpdate: () => {
        shell.keepAwake?.(this.takes.any || this.jobs.list().some(({ state }) => state === 'running'));
        announce('jobs');
      },
    });
    this.takes = new OpenTakes(project.vault, this.jobs);
    this.#resume();
    this.#held = new AsyncDisposableStack();
    this.#held.use(opening.move());
    this.#held.use(this.jobs);
    this.#held.use(this.takes);
  }

  #resume(): void {
    const queued = this.jobs.list().flatMap(({ task, state }) => (state === 'done' ? [] : { ...task, state }));
    for (const id of unfinishedTakes(this.project.vault)) {
      const isQueued = queued.some((task) => task.kind === 'take' && task.id === id && task.state === 'waiting');
      if (!isQueued) this.jobs.add({ kind: 'take', id, recovered: true });
    }
    clearIncoming(
      this.project,
      (batch) => !queued.some((task) => task.kind === 'import' && task.paths.includes(batch)),
    );
    this.jobs.advance();
  }

  #run<K extends Kind>(task: Task<K>, options: RunOptions): Promise<Result<K>> {
    const onChanged = (id: string) => this.#announce(`recording ${id}`);
    return runTask<K>(this.#shell.startWorker, this.project.folder, task, { ...options, onChanged });
  }

  /** Runs a task now, outside the queue. It stops an earlier errand with the same `slot`. */
  errand<K extends Kind>(task: { kind: K } & Task<K>, slot: unknown = task): Promise<Result<K>> {
    this.#errands.get(slot)?.stop.abort();
    const stop = new AbortController();
    const result = this.#run<K>(task, { signal: stop.signal });
    const ended = result
      .catch(() => {})
      .then(() => this.#errands.get(slot)?.stop === stop && this.#errands.delete(slot));
    this.#errands.set(slot, { stop, ended });
    return result;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    const errands = [...this.#errands.values()];
    for (const { stop } of errands) stop.abort();
    await Promise.all(errands.map(({ ended }) => ended));
    await this.#held.disposeAsync();
    this.#shell.keepAwake?.(false);
  }
}
