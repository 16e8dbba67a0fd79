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
