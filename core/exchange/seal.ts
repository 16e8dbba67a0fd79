/**
 * SQLite cannot tell a changed letter from a typed one, and an exchange would carry it to every laptop. So each
 * exchange leaves the checksums of what it wrote, and the next one checks them before it takes anything.
 */
import { existsSync, readFileSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { writeWholeFile } from '../../native-models/whole-file.ts';
import { isDatabase, isFixed, projectFiles } from '../backup/project-files.ts';
import { openFile } from '../byte-source.ts';
import { Refusal } from '../problem.ts';
import { checksumOfFile } from '../project/checksum.ts';
import { isProjectPath, openVaultPath } from '../project/folder.ts';
import { databasePath } from '../project/open-vault.ts';
import { isLetter } from './letterbox.ts';

const sealSchema = z.object({ writes: z.int(), files: z.record(z.string().refine(isProjectPath), z.string()) });

const sealPath = (folder: string) => join(folder, 'checksums.json');

export const damagedStick = (folder: string) =>
  new Refusal(
    'damagedStick',
    `${folder}: this is damaged. Each laptop still has its own work: delete this folder or use another stick, and exchange again`,
  );

/** SQLite's count of writes. Where it has moved on, someone has worked on the stick as on any project. */
function writesTo(folder: string): number | undefined {
  const path = databasePath(openVaultPath(folder));
  if (!existsSync(path) || existsSync(`${path}-journal`)) return undefined;
  using database = openFile(path);
  const header = Buffer.concat([database.read(0, 96)], 96);
  // It is kept twice, so damage does not pass for a write.
  return header.readUInt32BE(24) === header.readUInt32BE(92) ? header.readUInt32BE(24) : undefined;
}

/** A recording is checked as it is copied, and a circle as it is decrypted. A letter is carried unopened. */
const needsSeal = (path: string) =>
  path.startsWith('circles/')
    ? isLetter(path.split('/')[1]!)
    : !isFixed(path) && (isDatabase(path) || !path.includes('/'));

export function seal(folder: string): void {
  const writes = writesTo(folder);
  if (writes === undefined) return;
  const files = projectFiles(folder)
    .filter(needsSeal)
    .map((path) => [path, checksumOfFile(join(folder, path))]);
  writeWholeFile(sealPath(folder), [JSON.stringify({ writes, files: Object.fromEntries(files) }, null, 1)]);
}

/** Throws if the stick is damaged. False if that cannot be told, as after an exchange that was cut short. */
export function checkSeal(folder: string): boolean {
  if (!existsSync(sealPath(folder))) return false;
  const text = readFileSync(sealPath(folder), 'utf8');
  let saved: z.infer<typeof sealSchema>;
  try {
    saved = sealSchema.parse(JSON.parse(text));
  } catch {
    throw damagedStick(folder);
  }
  if ((writesTo(folder) ?? 0) > saved.writes) return false;
  if (Object.entries(saved.files).some(([path, sum]) => checksumOfFile(join(folder, path)) !== sum))
    throw damagedStick(folder);
  return true;
}

export function breakSeal(folder: string): void {
  if (existsSync(sealPath(folder))) unlinkSync(sealPath(folder));
}
