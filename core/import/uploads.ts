/** A browser gives files' contents and not their paths, so they wait in the vault that they are to be imported into. */
import { randomUUID } from 'node:crypto';
import { posix } from 'node:path';
import { Problem } from '../problem.ts';
import { column, type Vault } from '../project/vault.ts';
import { disk, type Files } from './files.ts';

const prefix = 'upload:';
export const isUpload = (path: string) => path.startsWith(prefix);

export interface Upload {
  batch: string;
  /** Relative, with forward slashes. */
  name: string;
  offset: number;
  /** Milliseconds since 1970. It tells which of two versions of an ELAN file is the later. */
  modified: number;
}

/** Writes one piece of a file, and gives the path of the batch's folder. */
export async function receive(vault: Vault, { batch, name, offset, modified }: Upload, bytes: Uint8Array) {
  const folder = prefix + batch;
  const path = posix.join(folder, name);
  if (!path.startsWith(`${folder}/`)) throw new Problem(`${name}: this is not a file's name`);
  const add = vault.db.prepare('INSERT OR IGNORE INTO uploads VALUES (?, ?, ?)');
  if (!offset) add.run(path, `incoming/${randomUUID()}`, modified);
  const [file] = column(vault, 'SELECT file FROM uploads WHERE path = ?', path);
  if (!file || (offset && vault.sizeOf(file) !== offset)) {
    throw new Problem(`${name}: part of it did not arrive. Bring it in again`);
  }
  if (offset) await vault.append(file, bytes);
  else vault.write(file, [bytes]);
  return folder;
}

/** Removes the batches that `unwanted` picks, by their folders. */
export function clearUploads(vault: Vault, unwanted: (folder: string) => boolean): void {
  const all = vault.db.prepare<[], { path: string; file: string }>('SELECT path, file FROM uploads').all();
  vault.db.transaction(() => {
    for (const { path, file } of all.filter((own) => unwanted(own.path.split('/')[0]!))) {
      vault.remove(file);
      vault.db.prepare('DELETE FROM uploads WHERE path = ?').run(path);
    }
  })();
}

/** The disk, and the vault's uploads under their own paths. */
export function filesFor(vault: Vault): Files {
  const rows = vault.db.prepare<[], { path: string; file: string; modified: number }>('SELECT * FROM uploads').all();
  const uploads = new Map(rows.map((row) => [row.path, row]));
  const folders = new Map<string, Set<string>>();
  for (let { path } of rows) {
    for (; path.includes('/'); path = posix.dirname(path)) {
      folders.set(
        posix.dirname(path),
        (folders.get(posix.dirname(path)) ?? new Set<string>()).add(posix.basename(path)),
      );
    }
  }
  const kind = (path: string) => (uploads.has(path) ? 'file' : folders.has(path) ? 'folder' : undefined);
  const real = (path: string) => {
    if (!kind(path)) throw new Problem(`${path}: this file is no longer here. Bring it in again`);
    return path;
  };
  const either =
    <T>(onDisk: (path: string) => T, uploaded: (path: string) => T) =>
    (path: string) =>
      isUpload(path) ? uploaded(process.platform === 'win32' ? path.replaceAll('\\', '/') : path) : onDisk(path);
  return {
    kind: either(disk.kind, kind),
    list: either(disk.list, (folder) => [...folders.get(real(folder))!].sort()),
    real: either(disk.real, real),
    absolute: either(disk.absolute, real),
    open: either(disk.open, (path) => ({ ...vault.read(uploads.get(real(path))!.file), name: path })),
    modified: either(disk.modified, (path) => uploads.get(real(path))!.modified),
  };
}
