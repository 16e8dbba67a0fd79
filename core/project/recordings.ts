import type { ByteSource } from '../byte-source.ts';
import { Problem, Refusal } from '../problem.ts';
import { checksum } from './checksum.ts';
import { oncePerDatabase } from './prepared.ts';
import type { Vault } from './vault.ts';

export interface Recording {
  id: string;
  title: string;
  sha256: string;
  /** Its name in the vault. */
  file: string;
  /** Where it was imported from. */
  sourcePath: string;
  /** Seconds. */
  duration: number;
}

const columns = 'id, title, sha256, file, source_path AS sourcePath, duration';

const finding = oncePerDatabase((db) => {
  const by = (column: string) =>
    db.prepare<[string], Recording>(`SELECT ${columns} FROM recordings WHERE ${column} = ?`);
  return { id: by('id'), sha256: by('sha256') };
});

export function findRecording(vault: Vault, column: 'id' | 'sha256', value: string): Recording | undefined {
  return finding(vault)[column].get(value);
}

export function getRecording(vault: Vault, id: string): Recording {
  const recording = findRecording(vault, 'id', id);
  if (!recording) throw new Refusal('gone', `the project has no recording ${id}`);
  return recording;
}

export function openRecording(vault: Vault, id: string): ByteSource {
  return vault.read(getRecording(vault, id).file);
}

/** Those not in the bin or on hold, in the order they were imported, with the seconds of checked and of draft text in each. */
export function listRecordings(vault: Vault): (Recording & { checked: number; draft: number })[] {
  const seconds = (stages: string) =>
    `(SELECT total(seconds) FROM totals WHERE recording_id = recordings.id AND stage IN (${stages}))`;
  return vault.db
    .prepare<[], Recording & { checked: number; draft: number }>(
      `SELECT ${columns}, ${seconds("'corrected', 'reviewed'")} AS checked, ${seconds("'draft'")} AS draft
       FROM shown_recordings recordings WHERE binned IS NULL ORDER BY n`,
    )
    .all();
}

/** Gives the recording that now holds this audio: an earlier one, if there was one. */
export function insertRecording(vault: Vault, recording: Recording): Recording {
  vault.db
    .prepare(
      `INSERT INTO recordings (id, title, sha256, file, source_path, duration, imported)
       VALUES (@id, @title, @sha256, @file, @sourcePath, @duration, @imported) ON CONFLICT (sha256) DO NOTHING`,
    )
    .run({ ...recording, imported: new Date().toISOString() });
  return findRecording(vault, 'sha256', recording.sha256)!;
}

export function isIntact(vault: Vault, { file, sha256 }: Pick<Recording, 'file' | 'sha256'>): boolean {
  try {
    using stored = vault.read(file);
    return checksum(stored) === sha256;
  } catch (error) {
    if (error instanceof Refusal) throw error;
    if (error instanceof Problem || (error as NodeJS.ErrnoException).code === 'ENOENT') return false;
    throw error;
  }
}
