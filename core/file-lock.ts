import Database from 'better-sqlite3';

/**
 * Takes a lock, unless someone else holds it. Node has no file locks, but SQLite takes the system's own, which end
 * with the process however it dies, so there is never a stale lock to time out.
 */
export function tryLock(path: string): Disposable | undefined {
  const database = new Database(path, { timeout: 0 });
  try {
    database.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    return { [Symbol.dispose]: () => database.close() };
  } catch (error) {
    database.close();
    if ((error as { code?: string }).code === 'SQLITE_BUSY') return undefined;
    throw error;
  }
}
