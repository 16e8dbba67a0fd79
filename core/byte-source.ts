import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { Problem } from './problem.ts';

/** Bytes that can be read at any offset: a plain file, or a file inside a vault. */
export interface ByteSource extends Disposable {
  /** What to call it in messages. */
  readonly name: string;
  readonly size: number;
  /** Shorter than `length` only at the end of the file. */
  read(offset: number, length: number): Uint8Array;
}

export function openFile(path: string, name = path): ByteSource {
  const fd = openSync(path, 'r');
  const stats = fstatSync(fd);
  if (!stats.isFile()) {
    closeSync(fd);
    throw new Problem(`${name}: this is ${stats.isDirectory() ? 'a folder, ' : ''}not a file`);
  }
  return {
    name,
    size: stats.size,
    read(offset, length) {
      const bytes = new Uint8Array(Math.max(0, Math.min(length, stats.size - offset)));
      return bytes.subarray(0, readSync(fd, bytes, 0, bytes.length, offset));
    },
    [Symbol.dispose]: () => closeSync(fd),
  };
}
