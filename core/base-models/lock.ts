import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'better-sqlite3';
import type { Watch } from '../../native-models/progress.ts';

/**
 * Waits for the sole right to write in a model's folder. Node has no file locks, but SQLite takes the system's own,
 * which end with the process however it dies, so there is never a stale lock to time out.
 */
export async function lockFolder(folder: string, name: string, watch: Watch): Promise<Disposable> {
  const database = new Database(join(folder, '.lock'), { timeout: 0 });
  try {
    for (let tries = 1; !tryToLock(database); tries++) {
      if (tries === 10) watch.onNotice?.(`Waiting for another Voicekeep to finish getting ${name}`);
      await sleep(100 * (0.5 + Math.random()), undefined, { signal: watch.signal });
    }
  } catch (error) {
    database.close();
    throw error;
  }
  return { [Symbol.dispose]: () => database.close() };
}

function tryToLock(database: Database.Database): boolean {
  try {
    database.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    return true;
  } catch (error) {
    if ((error as { code?: string }).code === 'SQLITE_BUSY') return false;
    throw error;
  }
}
