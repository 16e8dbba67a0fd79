/** Finds damaged and missing files by checksum. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Watch } from '../../native-models/progress.ts';
import { openFile } from '../byte-source.ts';
import type { Access } from '../circles/access.ts';
import { circleFolder, circleFolders, circleIds, keyPath } from '../circles/keys.ts';
import { readLog } from '../guardianship/log.ts';
import { explain, Problem } from '../problem.ts';
import type { Project } from '../project/project.ts';
import { column, type Vault } from '../project/vault.ts';
import { copyPath, isSound, readManifest } from './manifest.ts';
import { isDatabase, isFixed, isWhole, projectFiles, referredTo } from './project-files.ts';

/** Each by its path within the project. In a locked circle damage is found, but not a file that is missing. */
export function faultyFiles(access: Access, { onProgress }: Watch = {}) {
  const { folder } = access.project;
  const present = projectFiles(folder);
  const fixed = present.filter(isFixed);
  const damaged = fixed.filter((path, done) => {
    onProgress?.({ task: 'Checking', done, total: fixed.length });
    try {
      using source = openFile(join(folder, path));
      return !isWhole(path, source);
    } catch (error) {
      return (error as NodeJS.ErrnoException).code !== 'ENOENT';
    }
  });
  const keys = circleFolders(folder)
    .filter((id) => !existsSync(keyPath(folder, id)) && fixed.some((path) => path.includes(id)))
    .map((id) => `circles/${id}/key.age`);
  const referred = [...referredTo(access).values()].flatMap((paths) => [...paths]);
  return {
    files: fixed.length,
    damaged,
    missing: [...keys, ...referred.filter((path) => !existsSync(join(folder, path)))],
    present,
  };
}

export function isSoundDatabase(vault: Vault): boolean {
  try {
    return column(vault, 'PRAGMA integrity_check')[0] === 'ok' && !column(vault, 'PRAGMA foreign_key_check').length;
  } catch (error) {
    if (/^SQLITE_(CORRUPT|NOTADB|ERROR)/.test(`${(error as NodeJS.ErrnoException).code}`)) return false;
    throw error;
  }
}

export function requireSoundDatabase({ vault, circle, folder }: Project): void {
  if (isSoundDatabase(vault)) return;
  throw new Problem(
    `${circle ? circleFolder(folder, circle.id) : folder}: the database is damaged. Restore it from a backup`,
  );
}

export function checkProject(access: Access, watch: Watch = {}) {
  const { folder } = access.project;
  const { files, damaged, missing, present } = faultyFiles(access, watch);
  const titles = new Map(
    access.all.flatMap(({ vault }) =>
      vault.db
        .prepare<[], { file: string; title: string }>('SELECT file, title FROM shown_recordings')
        .all()
        .map(({ file, title }) => [vault.storedName(file), ` (${title})`]),
    ),
  );
  const line = (fault: string) => (path: string) =>
    `${join(folder, path)}${titles.get(path.split('/').slice(-2).join('/')) ?? ''}: this file is ${fault}`;
  const failures = [...access.faults, ...damaged.map(line('damaged')), ...missing.map(line('missing'))];
  for (const id of circleIds(folder)) {
    if (!present.some((path) => isDatabase(path) && path.includes(id)))
      failures.push(`${circleFolder(folder, id)}: its database is missing`);
  }
  for (const place of access.all) {
    const name = place.circle?.name ?? folder;
    try {
      requireSoundDatabase(place);
      if (!readLog(place, access.circles).intact) failures.push(`${name}: the log has been altered`);
    } catch (error) {
      failures.push(explain(error, name));
    }
  }
  return { files, failures, lockedCircles: access.lockedCircles };
}

export function checkBackup(backup: string, { onProgress }: Watch = {}) {
  const entries = Object.entries(readManifest(backup).files);
  const failures = entries.flatMap(([path, entry], done) => {
    onProgress?.({ task: 'Checking', done, total: entries.length });
    return isSound(backup, path, entry)
      ? []
      : `${copyPath(backup, path, entry)}: this copy of ${path} is damaged or missing`;
  });
  return { files: entries.length, failures, lockedCircles: 0 };
}
