import type { Manifest } from './manifest.ts';

/** Where one model's files come from: the hub, or a folder. */
export interface Source extends Disposable {
  /** Such as "Downloading" and "huggingface.co", for messages. */
  readonly verb: string;
  readonly place: string;
  /** For a model that is not in the catalogue. */
  describe(): Promise<Manifest>;
  /** True if a group of weights is there as a file of its own, and need not be cut out. */
  hasGroup(file: string): boolean;
  /** Exactly the bytes from `start` up to `end`. Reading a file from front to back is cheapest. */
  read(revision: string, file: string, start: number, end: number): AsyncIterable<Uint8Array>;
}
