/** The takes that a window is sending. One that falls silent, because the window has gone, is finished for it. */

import { heldOpen } from '../circles/access.ts';
import type { JobQueue } from '../jobs/queue.ts';
import type { Details } from '../library/details.ts';
import { Refusal } from '../problem.ts';
import type { Project } from '../project/project.ts';
import { addToTake, noteLine, type ReadLine, startTake } from '../recording/takes.ts';

/** A paused window still sends empty pieces. */
const patienceMs = 10_000;

export class OpenTakes implements AsyncDisposable {
  readonly #jobs: JobQueue;
  readonly #open = new Map<string, { place: Project; writing: Promise<void>; timer: NodeJS.Timeout }>();

  constructor(jobs: JobQueue) {
    this.#jobs = jobs;
  }

  get any(): boolean {
    return this.#open.size > 0;
  }

  has(id: string): boolean {
    return this.#open.has(id);
  }

  start(place: Project, id: string, channels: number, details: Details): void {
    if (this.#open.has(id)) return;
    startTake(place.vault, id, channels, details);
    // If even the job cannot be stored, the take is found when the project is next opened.
    const timer = setTimeout(() => this.finish(id, true).catch(() => {}), patienceMs);
    this.#open.set(id, { place: heldOpen(place), writing: Promise.resolve(), timer });
    this.#jobs.advance();
  }

  add(id: string, offset: number, bytes: Uint8Array): Promise<void> {
    const take = this.#open.get(id);
    if (!take) throw new Refusal('gone', `the take ${id} has ended`);
    take.timer.refresh();
    const written = take.writing.then(() => addToTake(take.place.vault, id, offset, bytes));
    take.writing = written.catch(() => {});
    return written;
  }

  noteLine(id: string, line: ReadLine, author: string): void {
    const take = this.#open.get(id);
    if (!take) throw new Refusal('gone', `the take ${id} has ended`);
    noteLine(take.place.vault, id, line, author);
  }

  async finish(id: string, recovered = false): Promise<void> {
    const take = this.#open.get(id);
    if (!take) return;
    this.#open.delete(id);
    clearTimeout(take.timer);
    using place = take.place;
    await take.writing;
    this.#jobs.add({ kind: 'take', id, recovered }, place);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    const takes = [...this.#open.values()];
    this.#open.clear();
    for (const { timer } of takes) clearTimeout(timer);
    await Promise.all(takes.map(({ writing }) => writing));
    for (const { place } of takes) place[Symbol.dispose]();
  }
}
