/** The vault that anyone may read: ordinary files and SQLite, which outlive this program. */
import { existsSync, mkdirSync, readdirSync, rmSync, statfsSync, statSync } from 'node:fs';
import { appendFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import Database from 'better-sqlite3';
import { WholeFile, writeWholeFile } from '../../native-models/whole-file.ts';
import { openFile } from '../byte-source.ts';
import { explain, Problem } from '../problem.ts';
import { formatVersion, schema } from './schema.ts';
import type { Vault } from './vault.ts';

/** About an hour of recording. */
const reserveBytes = 0.5e9;

/** With `create`, a vault is made where there is none; one that is there is never reset. */
export function openPlainVault(folder: string, { create = false } = {}): Vault {
  if (create) mkdirSync(folder, { recursive: true });
  const db = openDatabase(join(folder, 'vault.sqlite'), create);
  function pathOf(name: string): string {
    // Names come from the database, which may have come from someone else.
    if (!/^[\w-][\w.-]*(\/[\w-][\w.-]*)*$/.test(name))
      throw new Problem(`${folder}: "${name}" is not a file of the vault`);
    return join(folder, name);
  }
  return {
    db,
    read: (name) => openFile(pathOf(name)),
    write: (name, chunks) => writeWholeFile(pathOf(name), chunks),
    create: (name) => new WholeFile(pathOf(name)),
    append: (name, bytes) => appendFile(pathOf(name), bytes, { flush: true }),
    sizeOf: (name) => statSync(pathOf(name), { throwIfNoEntry: false })?.size,
    list: (within) =>
      (existsSync(pathOf(within)) ? readdirSync(pathOf(within)) : [])
        .filter((name) => !name.startsWith('.'))
        .map((name) => ({ name: `${within}/${name}`, stats: statSync(pathOf(`${within}/${name}`)) }))
        .sort((a, b) => a.stats.mtimeMs - b.stats.mtimeMs)
        .map(({ name, stats }) => ({ name, size: stats.size })),
    remove: (name) => rmSync(pathOf(name), { force: true }),
    spareBytes() {
      const { bavail, bsize } = statfsSync(folder);
      return bavail * bsize - reserveBytes;
    },
    openCache: () => openCache(join(folder, 'cache', 'cache.sqlite')),
    [Symbol.dispose]: () => db.close(),
  };
}

function openDatabase(path: string, create: boolean): Database.Database {
  if (!create && !existsSync(path)) throw new Problem(`${path}: the database is missing. Restore it from a backup`);
  let db: Database.Database | undefined;
  try {
    db = new Database(path);
    // The rollback journal is kept over WAL: at rest the vault is one file, safe to copy to a USB stick.
    db.exec('PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON');
    const version = db.pragma('user_version', { simple: true }) as number;
    if (version > formatVersion) throw new Problem(`${path}: a newer Voicekeep made this. Update Voicekeep to open it`);
    if (version === 0 && !create) throw new Problem(`${path}: the database is damaged. Restore it from a backup`);
    if (version === 0) db.exec(`BEGIN; ${schema}; PRAGMA user_version = ${formatVersion}; COMMIT`);
    return db;
  } catch (error) {
    db?.close();
    throw new Problem(explain(error, path));
  }
}

function openCache(path: string): Database.Database {
  mkdirSync(dirname(path), { recursive: true });
  let cache = new Database(path);
  if (!isSound(cache)) {
    cache.close();
    for (const suffix of ['', '-wal', '-shm']) rmSync(path + suffix, { force: true });
    cache = new Database(path);
  }
  // auto_vacuum gives the space of dropped entries back to the disk; it must be set before anything is written.
  cache.exec('PRAGMA auto_vacuum = FULL; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL');
  return cache;
}

function isSound(cache: Database.Database): boolean {
  try {
    return cache.pragma('quick_check(1)', { simple: true }) === 'ok';
  } catch (error) {
    if (error instanceof Database.SqliteError && /^SQLITE_(CORRUPT|NOTADB|ERROR)/.test(error.code)) return false;
    cache.close();
    throw error;
  }
}
