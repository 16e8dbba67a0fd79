interface Errand {
  slot: unknown;
  stop: AbortController;
  ended: Promise<unknown>;
}

/** Tasks that a window waits for. They run at once, outside the queue, and leave no record. */
export class Errands {
  readonly #running = new Set<Errand>();

  /** It stops an earlier errand with the same `slot`. */
  run<T>(slot: unknown, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    for (const own of this.#running) if (own.slot === slot) own.stop.abort();
    const stop = new AbortController();
    const result = work(stop.signal);
    const errand: Errand = {
      slot,
      stop,
      ended: result.catch(() => {}).then(() => this.#running.delete(errand)),
    };
    this.#running.add(errand);
    return result;
  }

  async stopAll(): Promise<void> {
    const all = [...this.#running];
    for (const { stop } of all) stop.abort();
    await Promise.all(all.map(({ ended }) => ended));
  }
}
