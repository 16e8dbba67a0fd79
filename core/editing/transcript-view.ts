/** What the editor shows of a recording. */
import { fromRow, type Revision, revisionColumns } from '../project/segments.ts';
import type { Vault } from '../project/vault.ts';
import type { HeardWord } from './heard-words.ts';
import { undoState } from './undo.ts';

export interface EditorSegment extends Revision {
  changed: number;
  words: HeardWord[];
  voice: number | null;
}

/** The segments that have changed after `since`, deleted ones too. */
export function changesSince(vault: Vault, recordingId: string, since: number) {
  const segments = vault.db
    .prepare(
      `SELECT id, changed, ${revisionColumns}, (SELECT words FROM heard_words WHERE segment_id = id) AS words,
         (SELECT voice FROM heard_voices WHERE segment_id = id) AS voice
       FROM current_segments WHERE recording_id = ? AND changed > ?`,
    )
    .all(recordingId, since)
    .map((row) => fromRow<{ changed: number; words: string | null; voice: number | null }>(row))
    .map((row): EditorSegment => Object.assign(row, { words: JSON.parse(row.words ?? '[]') }));
  return { segments, can: undoState(vault, recordingId) };
}

/** Every revision of a segment, newest first. */
export function historyOf(vault: Vault, segmentId: string) {
  return vault.db
    .prepare(`SELECT id, author, created, ${revisionColumns} FROM revisions WHERE segment_id = ? ORDER BY rowid DESC`)
    .all(segmentId)
    .map((row) => fromRow<{ author: string; created: string }>(row));
}
