/** What a window should fetch again: everything, what the project holds, the jobs, or one recording's segments. */
export type Topic = 'all' | 'project' | 'jobs' | `recording ${string}`;
export type Announce = (topic: Topic) => void;

const gatherMs = 100;

/** Tells the windows what has changed, a few times a second at most. */
export class Events {
  readonly #listeners = new Set<(topics: Topic[]) => void>();
  readonly #topics = new Set<Topic>();

  readonly announce: Announce = (topic) => {
    if (!this.#topics.size) setTimeout(() => this.#flush(), gatherMs).unref();
    this.#topics.add(topic);
  };

  listen(listener: (topics: Topic[]) => void): Disposable {
    this.#listeners.add(listener);
    return { [Symbol.dispose]: () => this.#listeners.delete(listener) };
  }

  #flush(): void {
    const topics = [...this.#topics];
    this.#topics.clear();
    for (const listener of this.#listeners) listener(topics);
  }
}
