/** A project that is open in the app, with whoever is signed in, its jobs and its takes. */
import { statSync } from 'node:fs';
import { Access, type Pass } from '../circles/access.ts';
import { type SignedIn, signIn } from '../circles/people.ts';
import { admit, settle } from '../circles/settle.ts';
import type { ExchangeRequest } from '../exchange/exchange.ts';
import { clearUploads } from '../import/uploads.ts';
import { followUps, isWorthShowing } from '../jobs/follow-ups.ts';
import { JobQueue } from '../jobs/queue.ts';
import { type Order, type RunOptions, runTask } from '../jobs/run-task.ts';
import type { Kind, Result, Task } from '../jobs/tasks.ts';
import { Refusal } from '../problem.ts';
import { lockForApp, lockForWork } from '../project/locks.ts';
import type { Project } from '../project/project.ts';
import { getSetting } from '../project/vault.ts';
import { unfinishedTakes } from '../recording/takes.ts';
import { AutoLock } from './auto-lock.ts';
import { Errands } from './errands.ts';
import type { Announce } from './events.ts';
import { OpenTakes } from './open-takes.ts';
import type { Shell } from './shell.ts';

export class Workspace implements AsyncDisposable {
  readonly access: Access;
  readonly jobs: JobQueue;
  readonly takes: OpenTakes;
  readonly autoLock: AutoLock;
  /** Counts the locks, so that a window knows to forget all that it was shown. */
  locks = 0;
  readonly #shell: Shell;
  readonly #announce: Announce;
  readonly #openedFile: string;
  readonly #held = new AsyncDisposableStack();
  readonly #errands = new Errands();
  #alone: Promise<unknown> = Promise.resolve();

  constructor(folder: string, shell: Shell, announce: Announce) {
    using opening = new DisposableStack();
    const access = opening.use(new Access(folder));
    opening.use(lockForApp(folder));
    [this.access, this.#shell, this.#announce] = [access, shell, announce];
    this.#openedFile = this.#fileId();
    this.#settle();
    this.jobs = new JobQueue(() => access.all, {
      // A job is given no key but its own circle's. A backup may use them all, to tell what has been erased.
      run: (task, { circle }, options) => {
        const keys = access.pass?.keys.filter(({ id }) => id === circle?.id || task.kind === 'backup') ?? [];
        return this.#run({ task, circle: circle?.id, pass: access.pass && { ...access.pass, keys } }, options);
      },
      onDone: (ended, place) => {
        for (const task of followUps(place, ended)) this.jobs.add(task, place);
        return isWorthShowing(ended);
      },
      onEnded: (task, { vault }) => {
        if (task.kind === 'import') clearUploads(vault, (batch) => task.paths.includes(batch));
        announce('project');
      },
      onUpdate: () => {
        shell.keepAwake?.(this.takes.any || this.jobs.isBusy);
        announce('jobs');
      },
    });
    this.takes = new OpenTakes(this.jobs);
    this.autoLock = opening.use(new AutoLock(() => this.lock()));
    this.#resume(access.project);
    for (const own of [opening.move(), this.jobs, this.takes]) this.#held.use(own);
  }

  /** The open vault's. */
  get project(): Project {
    return this.access.project;
  }

  /** Whether the database that is open can no longer be read, or is no longer the one in the project's folder. */
  get isCutOff(): boolean {
    try {
      getSetting(this.project.vault, 'name');
      return this.#fileId() !== this.#openedFile;
    } catch (error) {
      return (error as NodeJS.ErrnoException).code !== 'SQLITE_BUSY';
    }
  }

  #fileId(): string {
    const { dev, ino } = statSync(this.project.vault.db.name, { bigint: true });
    return `${dev} ${ino}`;
  }

  #settle(): void {
    using _ = lockForWork(this.project.folder);
    settle(this.access);
  }

  #resume(place: Project): void {
    const queued = this.jobs.list().flatMap(({ task, state }) => (state === 'done' ? [] : task));
    for (const id of unfinishedTakes(place.vault).filter((own) => !this.takes.has(own))) {
      // Adding the very task again takes away its failure, as on a disk that was full.
      const earlier = queued.find((task) => task.kind === 'take' && task.id === id);
      this.jobs.add(earlier ?? { kind: 'take', id, recovered: true }, place);
    }
    clearUploads(place.vault, (batch) => !queued.some((task) => task.kind === 'import' && task.paths.includes(batch)));
    this.jobs.advance();
  }

  async unlock(person: SignedIn): Promise<void> {
    await this.#alone;
    this.lock();
    this.autoLock.stir();
    try {
      using _ = lockForWork(this.project.folder);
      await admit(this.access, person);
    } catch (error) {
      this.lock();
      throw error;
    }
    for (const circle of this.access.circles) this.#resume(circle);
    this.#announce('all');
  }

  /** Jobs and takes that are under way go on, each with a connection of its own that no request can reach. */
  lock(): void {
    if (!this.access.pass) return;
    this.locks++;
    this.access.present(undefined);
    void this.#errands.stopAll();
    this.#announce('all');
  }

  #run<K extends Kind>(order: Omit<Order, 'folder'>, options: RunOptions): Promise<Result<K>> {
    const isShown = () => !order.circle || this.access.circles.some(({ circle }) => circle.id === order.circle);
    const onChanged = (id: string) => isShown() && this.#announce(`recording ${id}`);
    return runTask<K>(this.#shell.startWorker, { ...order, folder: this.project.folder }, { ...options, onChanged });
  }

  #requireStillOpen(locks: number): void {
    if (locks !== this.locks) throw new Refusal('locked', 'Voicekeep was locked meanwhile');
  }

  async errand<K extends Kind>(task: { kind: K } & Task<K>, { slot = task as unknown, place = this.project } = {}) {
    const { locks } = this;
    await this.#alone;
    this.#requireStillOpen(locks);
    const order = { task: task as Task, circle: place.circle?.id, pass: this.access.pass };
    const result = await this.#errands.run(slot, (signal) => this.#run<K>(order, { signal }));
    this.#requireStillOpen(locks);
    return result;
  }

  /** Runs a task that moves recordings or changes a key. Other work stops for it, and a lock does not stop it. */
  async alone<K extends Kind>(task: { kind: K } & Task<K>, meanwhile = (pass?: Pass) => pass): Promise<Result<K>> {
    const { locks } = this;
    const result = await this.quietly(() =>
      this.jobs.pausedFor(async () => {
        await this.#errands.stopAll();
        this.#requireStillOpen(locks);
        const { pass } = this.access;
        if (meanwhile(pass) !== pass) this.access.present(meanwhile(pass));
        try {
          return await this.#run<K>({ task: task as Task, pass }, { signal: new AbortController().signal });
        } finally {
          this.#settle();
          this.#announce('project');
        }
      }),
    );
    this.#requireStillOpen(locks);
    return result;
  }

  /** For writing a key file, which must not cross with a change of key. */
  quietly<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#alone.then(work);
    this.#alone = result.catch(() => {});
    return result;
  }

  /** The circle is closed meanwhile. If the change fails it is not known which key holds, so everything is locked. */
  async rekey(task: Task<'rekey'>): Promise<void> {
    if (this.takes.any) throw new Refusal('busy', 'someone is recording. Try again when they have finished');
    const without = (pass?: Pass) => pass && { ...pass, keys: pass.keys.filter(({ id }) => id !== task.circle) };
    try {
      this.access.present((await this.alone<'rekey'>(task, without)).pass);
      this.jobs.advance();
    } catch (error) {
      this.lock();
      throw error;
    }
    this.#announce('all');
  }

  /** Circles may come, or get new keys, so whoever gives their passphrase is signed in afresh afterwards. */
  async exchange(request: ExchangeRequest) {
    if (this.takes.any) throw new Refusal('busy', 'someone is recording. Try again when they have finished');
    const { credentials } = request;
    const closed = (pass?: Pass) => (credentials && pass ? { ...pass, keys: [] } : pass);
    try {
      const result = await this.alone<'exchange'>({ kind: 'exchange', ...request }, closed);
      if (credentials) await this.unlock(await signIn(this.project.folder, credentials.name, credentials.passphrase));
      return result;
    } catch (error) {
      if (credentials) this.lock();
      throw error;
    }
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#alone;
    await this.#errands.stopAll();
    await this.#held.disposeAsync();
    this.#shell.keepAwake?.(false);
  }
}
