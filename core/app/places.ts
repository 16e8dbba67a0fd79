/** Folders, for choosing where a project goes or where models come from. */
import { existsSync, readdirSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { appHome } from '../base-models/home.ts';
import { fileName } from '../formats/file-name.ts';
import { isProject } from '../project/folder.ts';
import { syncedFolderOf } from '../project/synced-folders.ts';

/** Not Documents or the Desktop, which Windows and macOS often sync unasked. */
export function defaultPlace(): string {
  const usual = join(homedir(), 'Voicekeep');
  return syncedFolderOf(usual) ? join(appHome(), 'projects') : usual;
}

/** A folder in `place` that is named after the language and does not exist yet. */
export function newProjectFolder(place: string, language: string): string {
  for (let n = 1; ; n++) {
    const folder = resolve(place, fileName(n === 1 ? language : `${language} ${n}`));
    if (!existsSync(folder)) return folder;
  }
}

function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

/** A browser has no dialog that gives a folder's path, so the window lists folders itself. */
export function foldersIn(given = homedir()) {
  const path = resolve(given);
  const names = readdirSync(path).filter((name) => !name.startsWith('.') && isFolder(join(path, name)));
  const folders = names.map((name) => ({ name, path: join(path, name), isProject: isProject(join(path, name)) }));
  return { path, parent: dirname(path), folders };
}
