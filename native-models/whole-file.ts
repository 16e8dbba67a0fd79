import { randomUUID } from 'node:crypto';
import { closeSync, fsyncSync, mkdirSync, openSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

const unfinished = /^\.voicekeep-(\d+)-[0-9a-f-]{36}\.part$/;

/** A file that, whenever the process is killed or the power fails, is there whole or not at all. */
export class WholeFile implements Disposable {
  readonly #path: string;
  readonly #temporary: string;
  #fd: number | undefined;

  static isTemporary(path: string): boolean {
    return unfinished.test(basename(path));
  }

  constructor(path: string) {
    const folder = dirname(path);
    mkdirSync(folder, { recursive: true });
    removeAbandoned(folder);
    this.#path = path;
    this.#temporary = join(folder, `.voicekeep-${process.pid}-${randomUUID()}.part`);
    this.#fd = this.#naming(() => openSync(this.#temporary, 'wx'));
  }

  write(chunk: Uint8Array | string): void {
    this.#naming(() => writeFileSync(this.#fd!, chunk));
  }

  finish(): void {
    this.#naming(() => {
      fsyncSync(this.#fd!);
      this.#close();
      renameSync(this.#temporary, this.#path);
      // Windows cannot sync a folder; NTFS journals the rename.
      if (process.platform !== 'win32') withFile(dirname(this.#path), 'r', fsyncSync);
    });
  }

  [Symbol.dispose](): void {
    this.#close();
    rmSync(this.#temporary, { force: true });
  }

  #close(): void {
    if (this.#fd !== undefined) closeSync(this.#fd);
    this.#fd = undefined;
  }

  /** Errors name the file that was wanted, not the temporary one. */
  #naming<T>(action: () => T): T {
    try {
      return action();
    } catch (error) {
      throw Object.assign(error as Error, { path: this.#path });
    }
  }
}

export function writeWholeFile(path: string, chunks: Iterable<Uint8Array | string>): void {
  using file = new WholeFile(path);
  for (const chunk of chunks) file.write(chunk);
  file.finish();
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
