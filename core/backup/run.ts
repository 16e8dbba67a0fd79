import { createHash } from 'node:crypto';
import { existsSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { writeWholeFile } from '../../native-models/whole-file.ts';
import { openFile } from '../byte-source.ts';
import { Problem } from '../problem.ts';
import { checksumOfFile, chunks } from '../project/checksum.ts';
import { requirePluggedIn } from '../removable.ts';
import { copyPath, type Entry, isSound, type Manifest } from './manifest.ts';
import { isFixed, isWhole } from './project-files.ts';

/** The copies that one backup makes. */
export class Run {
  readonly files: Manifest['files'] = {};
  readonly failures: string[] = [];
  copiedBytes = 0;
  readonly #damaged = new Set<string>();
  readonly #project: string;
  readonly #backup: string;
  readonly #earlier: Manifest['files'];

  constructor(project: string, backup: string, earlier: Manifest['files']) {
    [this.#project, this.#backup, this.#earlier] = [project, backup, earlier];
  }

  /** Does nothing if the file has gone meanwhile. */
  take(path: string): void {
    const stats = statSync(join(this.#project, path), { throwIfNoEntry: false });
    const known = this.files[path] ?? this.#earlier[path];
    if (!stats || this.#damaged.has(path)) return;
    const copy = known && statSync(copyPath(this.#backup, path, known), { throwIfNoEntry: false });
    const isThere = known && copy?.size === known.size;
    if (isThere && isFixed(path) && known.size === stats.size && known.modified === stats.mtimeMs)
      this.files[path] = known;
    else if (known && checksumOfFile(join(this.#project, path)) === known.sha256 && isSound(this.#backup, path, known))
      this.files[path] = { ...known, modified: stats.mtimeMs, verified: Date.now() };
    else this.#copy(path, stats.mtimeMs);
  }

  #copy(path: string, modified: number): void {
    requirePluggedIn(this.#backup);
    using source = openFile(join(this.#project, path));
    const [digest, arriving] = [createHash('sha256'), join(this.#backup, 'files', 'arriving')];
    writeWholeFile(
      arriving,
      chunks(source).map((chunk) => digest.update(chunk) && chunk),
    );
    const entry: Entry = { sha256: digest.digest('hex'), size: source.size, modified, verified: Date.now() };
    if (checksumOfFile(arriving) !== entry.sha256)
      throw new Problem(`${this.#backup}: a copy did not read back as written. Use another disk`);
    if (isFixed(path) && !isWhole(path, source, entry.sha256)) {
      this.failures.push(`${source.name}: this file is damaged. An earlier copy of it is kept, if there is one`);
      this.#damaged.add(path);
      if (this.#earlier[path]) return;
    }
    renameSync(arriving, copyPath(this.#backup, path, entry));
    this.files[path] = entry;
    this.copiedBytes += entry.size;
  }

  /**
   * A locked circle's database cannot be asked for a copy. But it and its journal, as they are at any one moment, are
   * what SQLite recovers from after a crash. So they are copied until they are seen not to have changed.
   */
  async takeDatabase(path: string): Promise<void> {
    const both = [path, `${path}-journal`];
    for (let tries = 0; tries < 100; tries++) {
      try {
        for (const own of both) {
          delete this.files[own];
          this.take(own);
        }
        if (both.every((own) => checksumOfFile(join(this.#project, own)) === this.files[own]?.sha256)) return;
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'ENOENT' || !existsSync(this.#backup)) throw error;
      }
      await setTimeout(100);
    }
    throw new Problem(`${this.#project}: the project kept changing. Back up again when other work has ended`);
  }

  reread(budget: number): void {
    let left = budget;
    for (const [path, entry] of Object.entries(this.files).sort(([, a], [, b]) => a.verified - b.verified)) {
      if (entry.verified !== this.#earlier[path]?.verified || left <= 0) continue;
      left -= entry.size;
      if (isSound(this.#backup, path, entry)) this.files[path] = { ...entry, verified: Date.now() };
      else if (isFixed(path) && existsSync(join(this.#project, path))) this.#copy(path, entry.modified);
      else this.failures.push(`${copyPath(this.#backup, path, entry)}: this copy of ${path} is damaged`);
    }
  }
}
