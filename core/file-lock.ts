import { dirname } from 'node:path';
import { Database } from './sqlite.ts';

/**
 * Takes a lock, unless someone else holds it. Node has no file locks, but SQLite takes the system's own, which end
 * with the process however it dies, so there is never a stale lock to time out. Many may hold a `shared` one.
 */
export function tryLock(path: string, { shared = false, waitMs = 0 } = {}): Disposable | undefined {
  let database: Database.Database | undefined;
  try {
    database = new Database(path, { timeout: waitMs });
    database.exec(`PRAGMA journal_mode = MEMORY; ${shared ? 'BEGIN; SELECT 1 FROM sqlite_schema' : 'BEGIN EXCLUSIVE'}`);
    return { [Symbol.dispose]: () => database!.close() };
  } catch (error) {
    database?.close();
    if ((error as { code?: string }).code === 'SQLITE_BUSY') return undefined;
    throw Object.assign(error as Error, { path: dirname(path) });
  }
}
