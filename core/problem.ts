import { Problem } from '../native-models/problem.ts';

export { Problem };

/** The failures that the window words in its user's language. */
export type Reason =
  | 'synced'
  | 'projectExists'
  | 'notProject'
  | 'inUse'
  | 'gone'
  | 'tooLittle'
  | 'crashed'
  | 'diskFull'
  | 'noPermission'
  | 'unplugged'
  | 'damagedStick'
  | 'newer'
  | 'busy'
  | 'locked'
  | 'wrongPassphrase'
  | 'shortPassphrase'
  | 'wrongKey'
  | 'keepersOnly'
  | 'workersOnly'
  | 'lastKeeper'
  | 'nameTaken'
  | 'twin'
  | 'held'
  | 'closed'
  | 'restricted'
  | 'noRecipient'
  | 'notPermitted';

export class Refusal extends Problem {
  readonly reason: Reason;

  constructor(reason: Reason, message: string) {
    super(message);
    this.reason = reason;
  }
}

export interface Failure {
  reason?: Reason;
  message: string;
}

const fullDisk = 'the disk is full. Free some space and try again';
const readOnly = 'permission denied. Check that the disk and folder can be read and written';
const lostDisk = 'the disk could not be read or written. Check that it is still plugged in';
// SQLite takes a failed read for damage, and going back to a backup for that would lose work.
const unreadable =
  'the database is damaged, or its disk was unplugged. If it is plugged in and this goes on, restore it from a backup';
// Node gives ENOENT for whatever kept it from making a folder and its parents.
const noFolder = 'the folder could not be made. Check that the disk can be written and is not full';
const reasons: [string, Reason][] = [
  [fullDisk, 'diskFull'],
  [readOnly, 'noPermission'],
  [noFolder, 'noPermission'],
  [lostDisk, 'unplugged'],
];
const causes: Record<string, string> = {
  ENOENT: 'no such file or folder',
  ENOTDIR: 'part of the path is a file, not a folder',
  EISDIR: 'this is a folder, not a file',
  EEXIST: 'a file of that name is in the way',
  ENAMETOOLONG: 'the name is too long for this disk',
  EBUSY: 'another program has this file open. Close it there and try again',
  EIO: lostDisk,
  ENODEV: lostDisk,
  ENXIO: lostDisk,
  SQLITE_READONLY_DBMOVED: lostDisk,
  EFBIG: 'the file is too large for this disk',
  ENOSPC: fullDisk,
  EDQUOT: fullDisk,
  SQLITE_FULL: fullDisk,
  SQLITE_IOERR: 'the disk could not be written. Check that it is plugged in and not full',
  EACCES: readOnly,
  EPERM: readOnly,
  EROFS: readOnly,
  SQLITE_READONLY: readOnly,
  SQLITE_CANTOPEN: readOnly,
  SQLITE_BUSY: 'another program is writing to the project. Try again when it has finished',
  SQLITE_CORRUPT: unreadable,
  SQLITE_NOTADB: unreadable,
};

/** One line for any failure. A Problem names its own file; other errors are put down to `file`. */
export function explain(error: unknown, file?: string): string {
  const { code = '', path, syscall, message = String(error) } = error as Partial<NodeJS.ErrnoException>;
  const subject = error instanceof Problem ? undefined : (file ?? path);
  const known = causes[code] ?? causes[String(code).split('_', 2).join('_')];
  const cause = code === 'ENOENT' && syscall === 'mkdir' ? noFolder : (known ?? message);
  return (subject ? `${subject}: ${cause}` : cause).replace(/\s*[\r\n]+\s*/g, ' ');
}

export function failureOf(error: unknown): Failure {
  const message = explain(error);
  if (error instanceof Refusal) return { reason: error.reason, message };
  const [, reason] = reasons.find(([cause]) => message.endsWith(cause)) ?? [];
  return reason ? { reason, message } : { message };
}
