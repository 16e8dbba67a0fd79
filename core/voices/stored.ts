/** The voices of each recording, numbered from 1. A voice has no name of its own: it goes by its segments' speaker. */
import type { Print } from '../../native-models/speakers/prints.ts';
import { nextChange } from '../project/segments.ts';
import { among, column, type Vault } from '../project/vault.ts';

export interface Voice {
  recordingId: string;
  number: number;
  /** Whom most of its named time is put down to. */
  speaker: string | null;
  seconds: number;
  /** Some of it has no speaker. */
  unnamed: boolean;
  /** Some of it is a draft. */
  drafted: boolean;
}

/** Those that have segments, in the recordings that `where` picks out. */
export function voicesWhere({ db }: Vault, where: string, ...values: string[]): Voice[] {
  const rows = db
    .prepare<string[], Omit<Voice, 'unnamed' | 'drafted'> & { drafted: number }>(
      `SELECT r.id AS recordingId, voice AS number, speaker, total(seconds) AS seconds,
         max(stage = 'draft') AS drafted
       FROM shown_recordings r JOIN summaries ON recording_id = r.id JOIN heard_voices USING (segment_id)
       WHERE ${where} GROUP BY r.id, voice, speaker ORDER BY r.n DESC, voice, seconds DESC`,
    )
    .all(...values);
  return [...Map.groupBy(rows, (row) => `${row.recordingId} ${row.number}`).values()].map((shares) => ({
    ...(shares.find(({ speaker }) => speaker !== null) ?? shares[0]!),
    seconds: shares.reduce((sum, { seconds }) => sum + seconds, 0),
    unnamed: shares.some(({ speaker }) => speaker === null),
    drafted: shares.some(({ drafted }) => drafted),
  }));
}

export const voicesOfRecording = (vault: Vault, id: string) => voicesWhere(vault, 'r.id = ?', id);

/** Undefined where it was made with another base, and so cannot be compared. */
export function storedPrint({ db }: Vault, base: string, { recordingId, number }: Voice): Print | undefined {
  const row = db
    .prepare<[string, number, string], { frames: number; print: Buffer }>(
      'SELECT frames, print FROM voices WHERE recording_id = ? AND number = ? AND base = ?',
    )
    .get(recordingId, number, base);
  return row && { frames: row.frames, mean: new Float32Array(new Uint8Array(row.print).buffer) };
}

export function addVoice(vault: Vault, recordingId: string, base: string, { mean, frames }: Print): number {
  const [number] = column<number>(
    vault,
    `INSERT INTO voices SELECT @recordingId, coalesce(max(number), 0) + 1, @base, @frames, @print
     FROM voices WHERE recording_id = @recordingId RETURNING number`,
    { recordingId, base, frames, print: new Uint8Array(mean.buffer, mean.byteOffset, mean.byteLength) },
  );
  return number!;
}

export function giveVoice({ db }: Vault, recordingId: string, segments: string[], number: number): void {
  const ids = JSON.stringify(segments);
  db.prepare(`INSERT OR REPLACE INTO heard_voices SELECT id, ? FROM segments WHERE id IN ${among}`).run(number, ids);
  db.prepare(`UPDATE segments SET changed = ${nextChange} WHERE id IN ${among}`).run({ recordingId }, ids);
}

/** Of segments that were split, the new takes the voice of the old. */
export function shareVoice({ db }: Vault, segments: string[]): void {
  const ids = JSON.stringify(segments);
  db.prepare(
    `INSERT OR IGNORE INTO heard_voices SELECT value, voice FROM json_each(?), heard_voices WHERE segment_id IN ${among}`,
  ).run(ids, ids);
}

/** All of a recording's, or only those made with another base than `keeping`. */
export function forgetVoices({ db }: Vault, recordingId: string, keeping = ''): void {
  const own = 'recording_id = @recordingId';
  db.prepare(
    `DELETE FROM heard_voices WHERE segment_id IN (SELECT id FROM segments WHERE ${own})
       AND voice IN (SELECT number FROM voices WHERE ${own} AND base != @keeping)`,
  ).run({ recordingId, keeping });
  db.prepare(`DELETE FROM voices WHERE ${own} AND base != @keeping`).run({ recordingId, keeping });
}

export const segmentsWithVoice = (vault: Vault, recordingId: string) =>
  new Set(
    column(vault, 'SELECT id FROM segments JOIN heard_voices ON segment_id = id WHERE recording_id = ?', recordingId),
  );
