import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Watch } from '../../native-models/progress.ts';
import { tryLock } from '../file-lock.ts';

/** Waits for the sole right to write in a model's folder. */
export async function lockFolder(folder: string, name: string, watch: Watch): Promise<Disposable> {
  for (let tries = 1; ; tries++) {
    const lock = tryLock(join(folder, '.lock'));
    if (lock) return lock;
    if (tries === 10) watch.onNotice?.(`Waiting for another Voicekeep to finish getting ${name}`);
    await sleep(100 * (0.5 + Math.random()), undefined, { signal: watch.signal });
  }
}
