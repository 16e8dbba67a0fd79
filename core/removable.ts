/** Work on a disk that may be pulled out. */
import { existsSync, statfsSync } from 'node:fs';
import { explain, failureOf, Problem, Refusal } from './problem.ts';

/** Where a disk was, there may now be an empty folder of the computer's own, which nothing must be written into. */
export function requirePluggedIn(folder: string): void {
  if (!existsSync(folder)) throw unplugged(folder);
}

export const unplugged = (folder: string) =>
  new Refusal('unplugged', `${folder}: there is no such folder. Is the disk or stick plugged in?`);

function roomIn(folder: string): number {
  const { bavail, bsize } = statfsSync(folder);
  return bavail * bsize;
}

/** SQLite's errors name no file, so a failure of work on two disks must be put down to one of them. */
export function blamed(error: unknown, stick: string, own: string): unknown {
  if (!existsSync(stick)) return unplugged(stick);
  if (error instanceof Problem || (error as NodeJS.ErrnoException).path || failureOf(error).reason !== 'diskFull')
    return error;
  return new Refusal('diskFull', explain(error, roomIn(stick) < roomIn(own) ? stick : own));
}
