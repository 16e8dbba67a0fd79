import { readPreferences } from './preferences.ts';

const tickMs = 1000;
/** Timers stop while a laptop sleeps, and its clock does not. */
const sleptMs = 15_000;
export const usualIdleMinutes = 10;

/** Locks when nobody has stirred for a while, or when the laptop has slept. */
export class AutoLock implements Disposable {
  readonly #lock: () => void;
  readonly #timer = setInterval(() => this.check(), tickMs).unref();
  #checked = Date.now();
  #idleAt = Infinity;

  constructor(lock: () => void) {
    this.#lock = lock;
  }

  stir(): void {
    this.check();
    this.#idleAt = Date.now() + 60_000 * (readPreferences().idleMinutes ?? usualIdleMinutes);
  }

  /** Also before each request, which on waking may come ahead of the timer. */
  check(): void {
    const [now, before] = [Date.now(), this.#checked];
    this.#checked = now;
    if (now - before < sleptMs && now < this.#idleAt) return;
    this.#idleAt = Infinity;
    this.#lock();
  }

  [Symbol.dispose](): void {
    clearInterval(this.#timer);
  }
}
