/** Opens a vault's databases, plain or under a key. */
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { explain, Problem, Refusal } from '../problem.ts';
import { Database } from '../sqlite.ts';
import { migrations } from './schema.ts';

/** SQLCipher 4's format, so that other programs can open a circle with its key. */
function useKey(db: Database.Database, key: Buffer): void {
  // Sorting and VACUUM would otherwise spill into temporary files, which are not encrypted.
  db.exec(`PRAGMA cipher = 'sqlcipher'; PRAGMA legacy = 4; PRAGMA key = "x'${key.toString('hex')}'"`);
  db.pragma('temp_store = MEMORY');
}

export interface Opening {
  create?: boolean;
  key?: Buffer;
  /** Held while an older format is brought up to date. */
  lockToMigrate?(): Disposable;
}

export function openDatabase(path: string, { create, key, lockToMigrate }: Opening): Database.Database {
  if (!create && !existsSync(path)) throw new Problem(`${path}: the database is missing. Restore it from a backup`);
  let db: Database.Database | undefined;
  try {
    db = new Database(path);
    if (key) useKey(db, key);
    // The rollback journal is kept over WAL: at rest the vault is one file, safe to copy to a USB stick.
    db.exec('PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON');
    // In KiB. The indexes of a large project's UUIDs outgrow the usual 16 MB.
    db.pragma('cache_size = -65536');
    const version = versionOf(db);
    if (version > migrations.length) {
      throw new Refusal('newer', `${path}: a newer Voicekeep made this. Update Voicekeep to open it`);
    }
    if (version === 0 && !create) throw new Problem(`${path}: the database is damaged. Restore it from a backup`);
    if (version < migrations.length) {
      using _ = lockToMigrate?.();
      db.transaction(migrate).immediate(db);
    }
    return db;
  } catch (error) {
    db?.close();
    throw error instanceof Problem ? error : new Problem(explain(error, path), { cause: error });
  }
}

const versionOf = (db: Database.Database) => db.pragma('user_version', { simple: true }) as number;

function migrate(db: Database.Database): void {
  for (const step of migrations.slice(versionOf(db))) db.exec(step);
  db.pragma(`user_version = ${migrations.length}`);
}

export function openCache(path: string, key?: Buffer): Database.Database {
  mkdirSync(dirname(path), { recursive: true });
  const open = () => {
    const db = new Database(path);
    // Learning reads the cache all the time, and AEGIS costs next to nothing beside SQLCipher's HMAC.
    if (key) db.exec(`PRAGMA cipher = 'aegis'; PRAGMA key = 'raw:${key.toString('hex')}'; PRAGMA temp_store = MEMORY`);
    return db;
  };
  let cache = open();
  if (!isSound(cache)) {
    cache.close();
    removeCache(path);
    cache = open();
  }
  // auto_vacuum gives the space of dropped entries back to the disk; it must be set before anything is written.
  cache.exec('PRAGMA auto_vacuum = FULL; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL');
  return cache;
}

export function removeCache(path: string): void {
  for (const suffix of ['-wal', '-shm', '']) rmSync(path + suffix, { force: true });
}

function isSound(cache: Database.Database): boolean {
  try {
    return cache.pragma('quick_check(1)', { simple: true }) === 'ok';
  } catch (error) {
    if (/^SQLITE_(CORRUPT|NOTADB|ERROR)/.test((error as { code?: string }).code ?? '')) return false;
    cache.close();
    throw error;
  }
}
