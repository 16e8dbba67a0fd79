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
const causes: Record<string, string> = {
  ENOENT: 'no such file or folder',
  ENOTDIR: 'part of the path is a file, not a folder',
  EISDIR: 'this is a folder, not a file',
  EEXIST: 'a file of that name is in the way',
  ENAMETOOLONG: 'the name is too long for this disk',
  EIO: 'the disk could not be read or written. Check that it is still plugged in',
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
  SQLITE_CORRUPT: 'the database is damaged. Restore it from a backup',
  SQLITE_NOTADB: 'the database is damaged. Restore it from a backup',
};

/** One line for any failure. A Problem names its own file; other errors are put down to `file`. */
export function explain(error: unknown, file?: string): string {
  const { code = '', path, message = String(error) } = error as Partial<NodeJS.ErrnoException>;
  const subject = error instanceof Problem ? undefined : (file ?? path);
  const cause = causes[String(code).split('_', 2).join('_')] ?? message;
  return (subject ? `${subject}: ${cause}` : cause).replace(/\s*[\r\n]+\s*/g, ' ');
}

export function failureOf(error: unknown): Failure {
  const message = explain(error);
  if (error instanceof Refusal) return { reason: error.reason, message };
  if (message.endsWith(fullDisk)) return { reason: 'diskFull', message };
  return message.endsWith(readOnly) ? { reason: 'noPermission', message } : { message };
}
