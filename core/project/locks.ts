import { accessSync, constants } from 'node:fs';
import { join } from 'node:path';
import { tryLock } from '../file-lock.ts';
import { Refusal } from '../problem.ts';

/** One app at a time has a project open. */
export function lockForApp(folder: string, { waitMs = 0 } = {}): Disposable {
  const lock = tryLock(join(folder, '.lock'), { waitMs });
  if (!lock) throw new Refusal('inUse', `${folder}: this project is open in another Voicekeep. Close that one first`);
  return lock;
}

const workLock = (folder: string) => join(folder, '.working');

function isWritable(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/**
 * Every command and job holds this while it runs. Moving a recording or changing a key is done `alone`, since work
 * under way would write what it had made into the vault that the recording has left.
 */
export function lockForWork(folder: string, { alone = false, waitMs = 3000 } = {}): Disposable {
  if (!alone && !isWritable(folder)) return new DisposableStack(); // so nothing can move
  const lock = tryLock(workLock(folder), { shared: !alone, waitMs });
  if (!lock) throw new Refusal('busy', `${folder}: other work on this project is under way. Try again when it ends`);
  return lock;
}
