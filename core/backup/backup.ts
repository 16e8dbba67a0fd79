/**
 * Backs a project up to a folder or a stick. Only what has changed is copied, each copy is read back, and circles stay
 * encrypted and need not be open. The earlier backup stands until the new `backup.json` replaces it.
 */
import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join, posix, relative, resolve } from 'node:path';
import type { Watch } from '../../native-models/progress.ts';
import { writeWholeFile } from '../../native-models/whole-file.ts';
import type { Access } from '../circles/access.ts';
import { readPeople } from '../circles/people.ts';
import { isLetter } from '../exchange/letterbox.ts';
import { fileName } from '../formats/file-name.ts';
import { Problem } from '../problem.ts';
import { openVaultPath } from '../project/folder.ts';
import type { Project } from '../project/project.ts';
import { refuseSynced } from '../project/synced-folders.ts';
import { column } from '../project/vault.ts';
import { blamed, requirePluggedIn, unplugged } from '../removable.ts';
import { requireSoundDatabase } from './check.ts';
import { copyName, isBackup, type Manifest, readManifest, writeManifest } from './manifest.ts';
import { isDatabase, projectFiles, referredTo, vaultOfPath } from './project-files.ts';
import { Run } from './run.ts';

/** Of the copies that were already there, this much is read back each time, those checked longest ago first. */
const rereadBytes = 0.5e9;

/** One that another copy of the project wrote last may hold work that this one lacks, so it is left alone, like one that cannot be read. */
function backupFolder({ open, settings }: Project, chosen: string): string {
  function isOurs(folder: string): boolean {
    try {
      return column(open, 'SELECT 1 FROM backups WHERE id = ?', readManifest(folder).id).length > 0;
    } catch (error) {
      if (error instanceof Problem) return false;
      throw error;
    }
  }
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

/** A disk that is full, or has failed and become read-only, needs its backup most. So that goes on unrecorded. */
function record({ open }: Project, statement: string, ...values: string[]): void {
  try {
    open.db.prepare(statement).run(...values);
  } catch (error) {
    if (!/^SQLITE_(FULL|READONLY|CANTOPEN|IOERR)/.test(`${(error as NodeJS.ErrnoException).code}`)) throw error;
  }
}

type Options = Watch & { thorough?: boolean };

export async function backUp(access: Access, chosen: string, options: Options = {}) {
  const { project } = access;
  const { folder } = project;
  if (!relative(resolve(folder), resolve(chosen)).match(/^(\.\.|[a-z]:)/i)) {
    throw new Problem(`${chosen}: a backup cannot be inside its project. Choose another disk`);
  }
  // A folder on a stick that is not plugged in must not be made on the laptop's own disk.
  if (!existsSync(resolve(chosen, '..'))) throw unplugged(chosen);
  refuseSynced(chosen);
  // What is damaged must not take the place of a good copy.
  readPeople(folder);
  for (const place of access.all) requireSoundDatabase(place);
  const backup = backupFolder(project, resolve(chosen));
  mkdirSync(join(backup, 'files'), { recursive: true });
  return copyProject(access, backup, options).catch((error) => {
    throw blamed(error, backup, folder);
  });
}

async function copyProject(access: Access, backup: string, options: Options) {
  const { project } = access;
  const { folder, settings } = project;
  const earlier = isBackup(backup) ? readManifest(backup).files : {};
  const id = randomUUID();
  record(project, 'INSERT INTO backups SELECT ?, ?, NULL, count(*) FROM handovers', id, backup);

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
  // Without the key, damage to these cannot be seen, and it would lose a whole circle. So the one before is kept too.
  for (const path of [...present].filter((own) => /^circles.*\/(key\.age|vault\.sqlite)$/.test(own))) {
    const before = earlier[path]?.sha256 === run.files[path]?.sha256 ? earlier[`${path}.earlier`] : earlier[path];
    if (before) run.files[`${path}.earlier`] = before;
  }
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
  // With the project gone, there would seem to be nothing to keep.
  for (const own of [backup, openVaultPath(folder)]) requirePluggedIn(own);
  // Makes sure of the renamed copies too, by syncing their folder.
  writeWholeFile(join(backup, 'files', 'arriving'), []);
  writeManifest(backup, manifest);
  const wanted = new Set(Object.entries(run.files).map(([path, entry]) => copyName(path, entry)));
  for (const name of readdirSync(join(backup, 'files')))
    if (!wanted.has(name)) rmSync(join(backup, 'files', name), { recursive: true });
  record(project, 'UPDATE backups SET made = ? WHERE id = ?', manifest.made, id);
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
    if (run.files[path] || isLetter(path.split('/')[1] ?? '') || /(-journal|\.earlier)$/.test(path)) continue;
    if (root && (isSuperseded(root) || (!isDatabase(path) && referred.get(root)?.has(path) === false))) continue;
    run.files[path] = entry;
    if (!present.has(path) && (!root || isDatabase(path) || referred.has(root))) {
      const name = join(access.project.folder, path);
      run.failures.push(`${name}: this file has gone from the project. The backup keeps its copy`);
    }
  }
}
