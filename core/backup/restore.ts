/** Makes a project from a backup, or mends one with it. Neither makes a restricted recording open. */
import { existsSync, readdirSync, renameSync, rmdirSync, rmSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { Watch } from '../../native-models/progress.ts';
import { writeWholeFile } from '../../native-models/whole-file.ts';
import { openFile } from '../byte-source.ts';
import { Access } from '../circles/access.ts';
import { fileBar, nameBar } from '../circles/bars.ts';
import { move } from '../circles/move.ts';
import { witnessLog } from '../guardianship/log.ts';
import { explain, Problem } from '../problem.ts';
import { belongingsOf } from '../project/belongings.ts';
import { verifiedChunks } from '../project/checksum.ts';
import { openProject } from '../project/project.ts';
import { readRemembered } from '../project/remembered.ts';
import { refuseSynced } from '../project/synced-folders.ts';
import { checksumIn, column } from '../project/vault.ts';
import { faultyFiles } from './check.ts';
import { copyPath, type Entry, findBackup, readManifest } from './manifest.ts';
import { isFixed, vaultOfPath } from './project-files.ts';

function bringBack(backup: string, path: string, entry: Entry, folder: string): void {
  using copy = openFile(copyPath(backup, path, entry));
  writeWholeFile(join(folder, path), verifiedChunks(copy, entry.sha256, `this copy of ${path} is damaged`));
}

/** A damaged recording does not keep the rest from coming back. `leftOut` counts those restricted since. */
export async function restore(given: string, folderFor: (language: string) => string, { onProgress }: Watch = {}) {
  const backup = findBackup(given);
  const manifest = readManifest(backup);
  const into = folderFor(manifest.language);
  const folder = resolve(into);
  if (existsSync(folder) && readdirSync(folder).length)
    throw new Problem(`${into}: this folder is not empty. Choose a new one`);
  refuseSynced(folder);
  const known = { settings: { id: manifest.project } };
  const bars = new Set(readRemembered(manifest.project).bars);
  const isRestricted = (sha256?: string) => !!sha256 && bars.has(fileBar(known, sha256));

  const building = join(dirname(folder), `.${basename(folder)}.restoring`);
  rmSync(building, { recursive: true, force: true });
  const failures: string[] = [];
  let leftOut = 0;
  try {
    const entries = Object.entries(manifest.files);
    for (const [done, [path, entry]] of entries.entries()) {
      onProgress?.({ task: 'Restoring', done, total: entries.length });
      try {
        if (!isRestricted(checksumIn(path))) bringBack(backup, path, entry, building);
      } catch (error) {
        const isDamage = error instanceof Problem || (error as NodeJS.ErrnoException).code === 'ENOENT';
        if (!isDamage || !(isFixed(path) || path.includes('/takes/'))) throw error;
        failures.push(explain(error));
      }
    }
    using access = new Access(building);
    const { project } = access;
    const all = project.vault.db.prepare<[], { id: string; sha256: string }>('SELECT id, sha256 FROM recordings').all();
    const ids = all.filter(({ sha256 }) => isRestricted(sha256)).map(({ id }) => id);
    const persons = column(project.vault, 'SELECT name FROM speakers').filter((name) => bars.has(nameBar(known, name)));
    if (ids.length + persons.length) {
      await move({ from: project, what: belongingsOf(project.vault, ids, persons), barred: [...bars] });
      // This backup may hold the only copy of what was left out, so the project must never write over it.
      project.vault.db.prepare('DELETE FROM backups WHERE id = ?').run(manifest.id);
    }
    project.vault.db.prepare('UPDATE backups SET made = ? WHERE id = ?').run(manifest.made, manifest.id);
    project.vault.db.exec('DELETE FROM jobs');
    leftOut = ids.length;
  } catch (error) {
    rmSync(building, { recursive: true, force: true });
    throw error;
  }
  if (existsSync(folder)) rmdirSync(folder);
  renameSync(building, folder);
  using project = openProject(folder);
  witnessLog(project, { afresh: true });
  return { folder, made: manifest.made, leftOut, failures };
}

/** Replaces only the files that are damaged or missing. Text and settings are never taken back to an earlier state. */
export function mend(access: Access, given: string, watch: Watch = {}) {
  const backup = findBackup(given);
  const { folder, settings } = access.project;
  const { project, files } = readManifest(backup);
  if (project !== settings.id) throw new Problem(`${backup}: this is a backup of another project`);
  const { damaged, missing } = faultyFiles(access, watch);
  // What a locked circle lacks cannot be asked. Its files are of no use without its key, so all that it had come back.
  const hasVault = (path: string) => existsSync(join(folder, vaultOfPath(path) ?? '', 'vault.sqlite'));
  const isLostCircle = (path: string) => !existsSync(join(folder, ...path.split('/').slice(0, 2)));
  const isLocked = (path: string) => !access.circles.some(({ circle }) => path.includes(circle.id));
  const absent = Object.keys(files).filter((path) => {
    if (existsSync(join(folder, path))) return false;
    return path.startsWith('circles/')
      ? isLostCircle(path) || (isLocked(path) && isFixed(path) && hasVault(path))
      : path === 'people.json';
  });
  const failures: string[] = [];
  let mended = 0;
  for (const path of new Set([...damaged, ...missing, ...absent])) {
    try {
      if (!files[path]) throw new Problem(`${join(folder, path)}: this backup has no copy of it`);
      bringBack(backup, path, files[path], folder);
      mended++;
    } catch (error) {
      failures.push(explain(error));
    }
  }
  return { mended, failures };
}
