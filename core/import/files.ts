/** Where files to be imported are read from. */
import { readdirSync, realpathSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { type ByteSource, openFile } from '../byte-source.ts';

export interface Files {
  /** Undefined if nothing is there. */
  kind(path: string): 'file' | 'folder' | undefined;
  list(folder: string): string[];
  /** One path for each file, however it is linked to. It throws if nothing is there. */
  real(path: string): string;
  absolute(path: string): string;
  open(path: string): ByteSource;
  /** Milliseconds since 1970. */
  modified(path: string): number;
}

export const disk: Files = {
  kind(path) {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats && (stats.isDirectory() ? 'folder' : 'file');
  },
  list: (folder) => readdirSync(folder).sort(),
  real: (path) => realpathSync(path),
  absolute: (path) => resolve(path),
  open: (path) => openFile(path),
  modified: (path) => statSync(path).mtimeMs,
};
