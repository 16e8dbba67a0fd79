export interface Progress {
  /** What is being done, in plain words. */
  task: string;
  done: number;
  total: number;
}

/** Every long call takes these. */
export interface Watch {
  onProgress?: (progress: Progress) => void;
  /** Told of anything the user should know that does not stop the work. */
  onNotice?: (message: string) => void;
  signal?: AbortSignal;
}

/** Estimates the seconds left in each task from its pace so far. */
export class TimeLeft {
  #first: (Progress & { at: number }) | undefined;

  after(progress: Progress): number | undefined {
    const now = performance.now();
    if (this.#first?.task !== progress.task) this.#first = { ...progress, at: now };
    const gained = progress.done - this.#first.done;
    if (gained <= 0) return undefined;
    return (((now - this.#first.at) / 1000) * Math.max(0, progress.total - progress.done)) / gained;
  }
}
