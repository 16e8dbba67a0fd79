/** A backup is `backup.json`, which says what each path of the project held, and `files/`, named by their checksums. */
import { hash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { z } from 'zod';
import { writeWholeFile } from '../../native-models/whole-file.ts';
import { disk } from '../import/files.ts';
import { Problem, Refusal } from '../problem.ts';
import { checksumOfFile } from '../project/checksum.ts';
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

const manifestPath = (backup: string) => join(backup, 'backup.json');
const sparePath = (backup: string) => join(backup, 'backup.spare.json');
export const isBackup = (folder: string) => existsSync(manifestPath(folder)) || existsSync(sparePath(folder));
export const copyName = (path: string, { sha256 }: Pick<Entry, 'sha256'>) =>
  sha256 + posix.extname(path.replace(/\.earlier$/, ''));
export const copyPath = (backup: string, path: string, entry: Pick<Entry, 'sha256'>) =>
  join(backup, 'files', copyName(path, entry));

const sumOf = (content: object) => hash('sha256', JSON.stringify(content));

function parseManifest(path: string): Manifest {
  const text = new TextDecoder().decode(readFileSync(path));
  let saved: { checksum?: string; format?: unknown };
  try {
    saved = { ...JSON.parse(text) };
  } catch {
    saved = {};
  }
  const { checksum: sum, ...content } = saved;
  const { data } = manifestSchema.safeParse(content);
  const isAsWritten = sum === undefined || sum === sumOf(content);
  if (isAsWritten && data) return data;
  if (isAsWritten && Number(saved.format) > 1)
    throw new Refusal('newer', `${path}: a newer Voicekeep made this. Update Voicekeep to open it`);
  throw new Problem(`${path}: this file is damaged`);
}

/** Without it no copy can be told from another, so there is a spare. */
export function readManifest(backup: string): Manifest {
  try {
    return parseManifest(manifestPath(backup));
  } catch (error) {
    if (error instanceof Refusal || !existsSync(sparePath(backup))) throw error;
    return parseManifest(sparePath(backup));
  }
}

export function writeManifest(backup: string, manifest: Manifest): void {
  const text = JSON.stringify({ ...manifest, checksum: sumOf(manifest) }, null, 1);
  for (const path of [manifestPath(backup), sparePath(backup)]) writeWholeFile(path, [text]);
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

export const isSound = (backup: string, path: string, entry: Entry) =>
  checksumOfFile(copyPath(backup, path, entry)) === entry.sha256;
