/** The vault that anyone may read: ordinary files and SQLite, which outlive this program. */
import { existsSync, mkdirSync, readdirSync, rmSync, statfsSync, statSync } from 'node:fs';
import { appendFile } from 'node:fs/promises';
import { join } from 'node:path';
import { WholeFile, writeWholeFile } from '../../native-models/whole-file.ts';
import { openFile } from '../byte-source.ts';
import { Problem } from '../problem.ts';
import { requirePluggedIn } from '../removable.ts';
import { type Opening, openCache, openDatabase, removeCache } from './database.ts';
import { isProjectPath } from './folder.ts';
import type { Vault, VaultFiles } from './vault.ts';

/** About an hour of recording. */
const reserveBytes = 0.5e9;

export const databasePath = (folder: string) => join(folder, 'vault.sqlite');
export const cachePath = (folder: string) => join(folder, 'cache', 'cache.sqlite');

/** With `create`, a vault is made where there is none; one that is there is never reset. */
export function openPlainVault(folder: string, opening: Omit<Opening, 'key'> = {}): Vault {
  if (opening.create) mkdirSync(folder, { recursive: true });
  const db = openDatabase(databasePath(folder), opening);
  return {
    ...plainFiles(folder),
    db,
    openCache: () => openCache(cachePath(folder)),
    [Symbol.dispose]: () => db.close(),
  };
}

export function pathIn(folder: string, name: string): string {
  // Names come from the database, which may have come from someone else.
  if (isProjectPath(name)) return join(folder, name);
  throw new Problem(`${folder}: "${name}" is not a file of the vault`);
}

export function plainFiles(folder: string): VaultFiles {
  const pathOf = (name: string) => pathIn(folder, name);
  const names = (within: string) => (existsSync(pathOf(within)) ? readdirSync(pathOf(within)) : []);
  function reached(name: string): string {
    requirePluggedIn(folder);
    return pathOf(name);
  }
  return {
    read: (name) => openFile(reached(name)),
    write: (name, chunks) => writeWholeFile(reached(name), chunks),
    create: (name) => new WholeFile(reached(name)),
    append: (name, bytes) => appendFile(reached(name), bytes, { flush: true }),
    sizeOf(name) {
      const size = statSync(pathOf(name), { throwIfNoEntry: false })?.size;
      if (size === undefined) requirePluggedIn(folder);
      return size;
    },
    list: (within) =>
      names(within)
        .filter((name) => !name.startsWith('.'))
        .map((name) => ({ name: `${within}/${name}`, stats: statSync(pathOf(`${within}/${name}`)) }))
        .sort((a, b) => a.stats.mtimeMs - b.stats.mtimeMs)
        .map(({ name, stats }) => ({ name, size: stats.size })),
    storedName: (name) => name,
    remove: (name) => rmSync(reached(name), { force: true }),
    removeUnfinished() {
      for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
        if (WholeFile.isTemporary(name)) rmSync(join(folder, name), { force: true });
      }
    },
    spareBytes() {
      const { bavail, bsize } = statfsSync(folder);
      return bavail * bsize - reserveBytes;
    },
    removeCache: () => removeCache(cachePath(folder)),
  };
}
