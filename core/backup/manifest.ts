/** A backup is `backup.json`, which says what each path of the project held, and `files/`, named by their checksums. */
import { existsSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { z } from 'zod';
import { openFile } from '../byte-source.ts';
import { disk } from '../import/files.ts';
import { Problem } from '../problem.ts';
import { checksum } from '../project/checksum.ts';
import { isProjectPath } from '../project/folder.ts';

const entrySchema = z.object({
  sha256: z.hex().length(64),
  size: z.number(),
  /** Of the project's file when it was copied, in milliseconds since 1970. */
  modified: z.number(),
  /** When the copy was last read back. */
  verified: z.number(),
});
export type Entry = z.infer<typeof entrySchema>;

const manifestSchema = z.object({
  format: z.literal(1),
  project: z.string(),
  language: z.string(),
  /** Of the run that made it. */
  id: z.string(),
  made: z.string(),
  files: z.record(z.string().refine(isProjectPath), entrySchema),
});
export type Manifest = z.infer<typeof manifestSchema>;

export const manifestPath = (backup: string) => join(backup, 'backup.json');
export const isBackup = (folder: string) => existsSync(manifestPath(folder));
export const copyName = (path: string, { sha256 }: Pick<Entry, 'sha256'>) =>
  sha256 + posix.extname(path.replace(/\.earlier$/, ''));
export const copyPath = (backup: string, path: string, entry: Pick<Entry, 'sha256'>) =>
  join(backup, 'files', copyName(path, entry));

export function readManifest(backup: string): Manifest {
  const text = new TextDecoder().decode(readFileSync(manifestPath(backup)));
  try {
    return manifestSchema.parse(JSON.parse(text));
  } catch {
    throw new Problem(`${manifestPath(backup)}: this file is damaged, or a newer Voicekeep made it`);
  }
}

/** The folder itself, or the one backup in it, such as on a stick. */
export function findBackup(folder: string): string {
  if (isBackup(folder)) return folder;
  const inside = disk.list(folder).filter((name) => isBackup(join(folder, name)));
  if (inside.length === 1) return join(folder, inside[0]!);
  const cause = inside.length
    ? `there are several backups here. Choose one: ${inside.join(', ')}`
    : 'there is no backup here';
  throw new Problem(`${folder}: ${cause}`);
}

export function isSound(backup: string, path: string, entry: Entry): boolean {
  if (!existsSync(copyPath(backup, path, entry))) return false;
  using copy = openFile(copyPath(backup, path, entry));
  return checksum(copy) === entry.sha256;
}
