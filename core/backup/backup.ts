/**
 * Backs a project up to a folder or a stick. Only what has changed is copied, each copy is read back, and circles stay
 * encrypted and need not be open. The earlier backup stands until the new `backup.json` replaces it.
 */
import { createHash, randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { join, posix, relative, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Watch } from '../../native-models/progress.ts';
import { writeWholeFile } from '../../native-models/whole-file.ts';
import { openFile } from '../byte-source.ts';
import type { Access } from '../circles/access.ts';
import { fileName } from '../formats/file-name.ts';
import { Problem } from '../problem.ts';
import { checksum, chunks } from '../project/checksum.ts';
import type { Project } from '../project/project.ts';
import { refuseSynced } from '../project/synced-folders.ts';
import { column } from '../project/vault.ts';
import {
  copyName,
  copyPath,
  type Entry,
  isBackup,
  isSound,
  type Manifest,
  manifestPath,
  readManifest,
} from './manifest.ts';
import { isDatabase, isFixed, isWhole, projectFiles, referredTo, vaultOfPath } from './project-files.ts';

/** Of the copies that were already there, this much is read back each time, those checked longest ago first. */
const rereadBytes = 0.5e9;

/** One that another copy of the project wrote last may hold work that this one lacks, so it is left alone. */
function backupFolder({ open, settings }: Project, chosen: string): string {
  const isOurs = (folder: string) =>
    column(open, 'SELECT 1 FROM backups WHERE id = ?', readManifest(folder).id).length > 0;
  if (isBackup(chosen) && isOurs(chosen)) return chosen;
  const place = isBackup(chosen) ? resolve(chosen, '..') : chosen;
  for (let n = 1; ; n++) {
    const folder = join(
      place,
      fileName(`Voicekeep ${settings.language} ${settings.id.slice(0, 8)}${n > 1 ? ` ${n}` : ''}`),
    );
    if (!isBackup(folder) || isOurs(folder)) return folder;
  }
}

function sumOf(path: string): string | undefined {
  try {
    using source = openFile(path);
    return checksum(source);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw error;
  }
}

class Run {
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
    else if (known && sumOf(join(this.#project, path)) === known.sha256 && isSound(this.#backup, path, known))
      this.files[path] = { ...known, modified: stats.mtimeMs, verified: Date.now() };
    else this.#copy(path, stats.mtimeMs);
  }

  #copy(path: string, modified: number): void {
    using source = openFile(join(this.#project, path));
    const [digest, arriving] = [createHash('sha256'), join(this.#backup, 'files', 'arriving')];
    writeWholeFile(
      arriving,
      chunks(source).map((chunk) => digest.update(chunk) && chunk),
    );
    const entry: Entry = { sha256: digest.digest('hex'), size: source.size, modified, verified: Date.now() };
    if (sumOf(arriving) !== entry.sha256)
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
        if (both.every((own) => sumOf(join(this.#project, own)) === this.files[own]?.sha256)) return;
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

export async function backUp(access: Access, chosen: string, options: Watch & { thorough?: boolean } = {}) {
  const { project } = access;
  const { folder, open, settings } = project;
  if (!relative(resolve(folder), resolve(chosen)).match(/^(\.\.|[a-z]:)/i)) {
    throw new Problem(`${chosen}: a backup cannot be inside its project. Choose another disk`);
  }
  // A folder on a stick that is not plugged in must not be made on the laptop's own disk.
  if (!existsSync(resolve(chosen, '..')))
    throw new Problem(`${chosen}: there is no such folder. Is the disk plugged in?`);
  refuseSynced(chosen);
  const backup = backupFolder(project, resolve(chosen));
  const earlier = isBackup(backup) ? readManifest(backup).files : {};
  mkdirSync(join(backup, 'files'), { recursive: true });
  const id = randomUUID();
  open.db.prepare('INSERT INTO backups SELECT ?, ?, NULL, count(*) FROM handovers').run(id, backup);

  const run = new Run(folder, backup, earlier);
  const paths = projectFiles(folder).filter((path) => !isDatabase(path));
  for (const [done, path] of paths.entries()) {
    options.onProgress?.({ task: 'Backing up', done, total: paths.length });
    run.take(path);
  }
  // Circles first: each notes how far the open vault's log had come, which must not be ahead of the copy of it.
  for (const path of projectFiles(folder).filter(isDatabase).sort()) {
    await run.takeDatabase(path);
  }
  // Files are stored before their rows, so this finds all that the databases had come to refer to.
  const present = new Set(projectFiles(folder));
  for (const path of present) if (!isDatabase(path)) run.take(path);
  keepWhatWasLost(access, earlier, run, present);
  run.reread(options.thorough ? Infinity : rereadBytes);

  const manifest: Manifest = {
    format: 1,
    project: settings.id,
    language: settings.language,
    id,
    made: new Date().toISOString(),
    files: run.files,
  };
  // Makes sure of the renamed copies too, by syncing their folder.
  writeWholeFile(join(backup, 'files', 'arriving'), []);
  writeWholeFile(manifestPath(backup), [JSON.stringify(manifest, null, 1)]);
  const wanted = new Set(Object.entries(run.files).map(([path, entry]) => copyName(path, entry)));
  for (const name of readdirSync(join(backup, 'files'))) if (!wanted.has(name)) rmSync(join(backup, 'files', name));
  open.db.prepare('UPDATE backups SET made = ? WHERE id = ?').run(manifest.made, id);
  return { backup, files: wanted.size, copiedBytes: run.copiedBytes, failures: run.failures };
}

/** A file that has gone from the project is purged only where that is known to have been meant. */
function keepWhatWasLost(access: Access, earlier: Manifest['files'], run: Run, present: Set<string>): void {
  const referred = referredTo(access);
  const vaults = [...present].filter(isDatabase).map((path) => vaultOfPath(path)!);
  // A circle's folder under another key: one that has been replaced, or was never finished.
  const isSuperseded = (root: string) =>
    !vaults.includes(root) && vaults.some((own) => own !== 'open-vault' && posix.dirname(own) === posix.dirname(root));
  for (const [path, entry] of Object.entries(earlier)) {
    const root = vaultOfPath(path);
    if (run.files[path] || path.endsWith('-journal')) continue;
    if (root && (isSuperseded(root) || (!isDatabase(path) && referred.get(root)?.has(path) === false))) continue;
    run.files[path] = entry;
    if (!present.has(path) && (!root || isDatabase(path) || referred.has(root))) {
      const name = join(access.project.folder, path);
      run.failures.push(`${name}: this file has gone from the project. The backup keeps its copy`);
    }
  }
}
