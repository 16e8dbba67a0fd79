import { randomUUID } from 'node:crypto';
import { parse, resolve } from 'node:path';
import type { Watch } from '../../native-models/progress.ts';
import { openAudio } from '../audio/decode.ts';
import { type ByteSource, openFile } from '../byte-source.ts';
import { Refusal } from '../problem.ts';
import { checksum, verifiedChunks } from './checksum.ts';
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

function findRecording(vault: Vault, column: 'id' | 'sha256', value: string): Recording | undefined {
  return vault.db.prepare<[string], Recording>(`SELECT ${columns} FROM recordings WHERE ${column} = ?`).get(value);
}

export function getRecording(vault: Vault, id: string): Recording {
  const recording = findRecording(vault, 'id', id);
  if (!recording) throw new Refusal('gone', `the project has no recording ${id}`);
  return recording;
}

export function openRecording(vault: Vault, id: string): ByteSource {
  return vault.read(getRecording(vault, id).file);
}

/** Those not in the bin, in the order they were imported, with the seconds of checked and of draft text in each. */
export function listRecordings(vault: Vault): (Recording & { checked: number; draft: number })[] {
  const seconds = (stages: string) =>
    `(SELECT total(seconds) FROM summaries WHERE recording_id = recordings.id AND stage IN (${stages}))`;
  return vault.db
    .prepare<[], Recording & { checked: number; draft: number }>(
      `SELECT ${columns}, ${seconds("'corrected', 'reviewed'")} AS checked, ${seconds("'draft'")} AS draft
       FROM recordings WHERE binned IS NULL ORDER BY rowid`,
    )
    .all();
}

export interface Added {
  recording: Recording;
  /** False when the project already had it. */
  added: boolean;
  /** A line for each way in which the file has lost sound. What there is has been kept. */
  faults: string[];
}

/** Copies audio into the vault unaltered, unless the same bytes are already there. */
export async function addRecording(vault: Vault, path: string, watch: Watch = {}): Promise<Added> {
  using source = openFile(path);
  const sha256 = checksum(source);
  const store = (file: string) =>
    vault.write(file, verifiedChunks(source, sha256, 'the file changed while it was copied. Import it again'));

  const known = findRecording(vault, 'sha256', sha256);
  if (known) {
    vault.db.prepare('UPDATE recordings SET binned = NULL WHERE id = ? AND binned NOT NULL').run(known.id);
    if (!isIntact(vault, known)) {
      store(known.file);
      watch.onNotice?.(`${path}: the project's copy was missing or damaged, and has been restored from this file`);
    }
    return { recording: known, added: false, faults: [] };
  }

  const { duration, faults } = await playThrough(source, watch);
  const { name, ext } = parse(path);
  // Named by content and stored before its row: a kill in between leaves a file that the next import takes over.
  const file = `audio/${sha256}${/^\.\w{1,8}$/.test(ext) ? ext.toLowerCase() : ''}`;
  store(file);
  const recording = { id: randomUUID(), title: name.normalize(), sha256, file, sourcePath: resolve(path), duration };
  const stored = insertRecording(vault, recording);
  return { recording: stored, added: stored.id === recording.id, faults };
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

/** Decodes all of it, so that a bad copy is found out while the recorder's card may still hold a good one. */
async function playThrough(source: ByteSource, { onNotice, signal }: Watch) {
  const faults: string[] = [];
  const audio = await openAudio(source, {
    onNotice: (line) =>
      /cut short|damaged/.test(line.slice(source.name.length)) ? faults.push(line) : onNotice?.(line),
  });
  let samples = 0;
  for await (const block of audio.blocks()) {
    signal?.throwIfAborted();
    samples += block.length;
  }
  return { duration: samples / audio.sampleRate, faults };
}

function isIntact(vault: Vault, { file, sha256 }: Recording): boolean {
  try {
    using stored = vault.read(file);
    return checksum(stored) === sha256;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return false;
    throw error;
  }
}
