/** The app's state behind either shell: at most one open project. */
import { resolve } from 'node:path';
import { runTask } from '../jobs/run-task.ts';
import { type Failure, failureOf, Refusal } from '../problem.ts';
import { openProject } from '../project/project.ts';
import { loginName } from '../project/segments.ts';
import { Events } from './events.ts';
import { changePreferences, readPreferences } from './preferences.ts';
import type { Shell } from './shell.ts';
import { Workspace } from './workspace.ts';

export class Backend implements AsyncDisposable {
  readonly events = new Events();
  /** Why the project that was open last time could not be opened again. */
  startFailure: Failure | undefined;
  readonly #shell: Shell;
  #workspace: Workspace | undefined;
  #reconnecting: Promise<void> | undefined;

  constructor(shell: Shell) {
    this.#shell = shell;
  }

  get current(): Workspace | undefined {
    return this.#workspace;
  }

  get workspace(): Workspace {
    if (!this.#workspace) throw new Refusal('gone', 'no project is open');
    return this.#workspace;
  }

  get author(): string {
    return this.#workspace?.access.pass?.person.name ?? (readPreferences().author || loginName());
  }

  /** If the new project cannot be opened, the current one stays. */
  async open(given: string): Promise<void> {
    const folder = resolve(given);
    const earlier = this.#workspace;
    if (earlier?.project.folder === folder) return;
    this.#workspace = new Workspace(folder, this.#shell, this.events.announce);
    this.startFailure = undefined;
    await earlier?.[Symbol.asyncDispose]();
    this.#workspace.jobs.advance();
    this.events.announce('all');
    const others = readPreferences().projects.filter((known) => known.folder !== folder);
    try {
      changePreferences({ projects: [{ folder, language: this.#workspace.project.settings.language }, ...others] });
    } catch (error) {
      // On a full disk the project must still open, so that it can be backed up or something in it erased.
      if (!failureOf(error).reason) throw error;
    }
  }

  /** After a failure. A disk that has been plugged in again is a new one to the system, so the project is opened anew. */
  reconnect(): Promise<void> {
    this.#reconnecting ??= this.#reopen()
      .catch(() => {}) // It is still away, as the failure has said.
      .finally(() => {
        this.#reconnecting = undefined;
      });
    return this.#reconnecting;
  }

  async #reopen(): Promise<void> {
    const earlier = this.#workspace;
    if (!earlier?.isCutOff) return;
    const { folder } = earlier.project;
    openProject(folder)[Symbol.dispose]();
    const wasSignedIn = earlier.access.pass;
    await earlier[Symbol.asyncDispose]().catch(() => {});
    this.#workspace = undefined;
    await this.open(folder);
    // Its circles are now closed.
    this.workspace.locks = earlier.locks + Number(!!wasSignedIn);
  }

  /** Makes a project in `place` from a backup, and opens it. */
  async restore(backup: string, place: string) {
    const order = { task: { kind: 'restore', backup, place } } as const;
    const { signal } = new AbortController();
    const result = await runTask<'restore'>(this.#shell.startWorker, order, { signal });
    await this.open(result.folder);
    return result;
  }

  async openLast(): Promise<void> {
    const [last] = readPreferences().projects;
    if (!last) return;
    await this.open(last.folder).catch((error) => {
      this.startFailure = failureOf(error);
    });
  }

  async [Symbol.asyncDispose](): Promise<void> {
    const workspace = this.#workspace;
    this.#workspace = undefined;
    await workspace?.[Symbol.asyncDispose]();
  }
}
