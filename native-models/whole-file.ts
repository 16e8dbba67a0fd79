import { randomUUID } from 'node:crypto';
import { closeSync, fsyncSync, mkdirSync, openSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const unfinished = /^\.voicekeep-(\d+)-[0-9a-f-]{36}\.part$/;

/** Writes a file so that, whenever the process is killed or the power fails, it is there whole or not at all. */
export function writeWholeFile(path: string, chunks: Iterable<Uint8Array | string>): void {
  const folder = dirname(path);
  mkdirSync(folder, { recursive: true });
  removeAbandoned(folder);
  const temporary = join(folder, `.voicekeep-${process.pid}-${randomUUID()}.part`);
  try {
    withFile(temporary, 'wx', (fd) => {
      for (const chunk of chunks) writeFileSync(fd, chunk);
      fsyncSync(fd);
    });
    renameSync(temporary, path);
    // Windows cannot sync a folder; NTFS journals the rename.
    if (process.platform !== 'win32') withFile(folder, 'r', fsyncSync);
  } catch (error) {
    rmSync(temporary, { force: true });
    const failure = error as NodeJS.ErrnoException;
    if (failure.syscall && failure.syscall !== 'read') failure.path = path;
    throw failure;
  }
}

function withFile(path: string, flags: string, use: (fd: number) => void): void {
  const fd = openSync(path, flags);
  try {
    use(fd);
  } finally {
    closeSync(fd);
  }
}

const swept = new Set<string>();

/** Removes what killed processes left half written, once for each folder. */
function removeAbandoned(folder: string): void {
  if (swept.has(folder)) return;
  swept.add(folder);
  for (const name of readdirSync(folder)) {
    const writer = unfinished.exec(name)?.[1];
    if (writer && !isRunning(Number(writer))) rmSync(join(folder, name), { force: true });
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
