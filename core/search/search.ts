import { type Revision, segmentReader } from '../project/segments.ts';
import type { Vault } from '../project/vault.ts';
import { findMatches, fold, type MatchOptions, type Range } from '../text/matching.ts';

export interface Hit {
  recordingId: string;
  title: string;
  segment: Revision;
  /** The matches in the segment's text, and then in each of its translations. */
  ranges: Range[][];
}

/** Outside the bin, newest recording first, and in order of time within one. */
export function* findHits(vault: Vault, query: string, options: MatchOptions): Generator<Hit> {
  const folded = fold(query, { diacritics: options.diacritics });
  if (!folded.trim()) return;
  const read = segmentReader(vault);
  const recordings = vault.db.prepare<[], { id: string; title: string }>(
    'SELECT id, title FROM recordings WHERE binned IS NULL ORDER BY rowid DESC',
  );
  const candidates = vault.db
    .prepare<[string, string], string>(
      `SELECT segment_id FROM summaries
       WHERE recording_id = ? AND instr(${options.diacritics ? 'exact' : 'loose'}, ?) ORDER BY start`,
    )
    .pluck();
  for (const { id: recordingId, title } of recordings.all()) {
    for (const id of candidates.all(recordingId, folded)) {
      const segment = read(id)!;
      const ranges = [segment, ...segment.translations].map(({ text }) => findMatches(text, query, options));
      if (ranges.some(({ length }) => length)) yield { recordingId, title, segment, ranges };
    }
  }
}

export function search(vault: Vault, query: string, options: MatchOptions, limit: number) {
  // One transaction, so that the database is locked once and not for each recording.
  const hits = vault.db.transaction(() => [...findHits(vault, query, options).take(limit + 1)])();
  return { hits: hits.slice(0, limit), more: hits.length > limit };
}
