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

/** In what may be heard today, outside the bin, newest recording first, and in order of time within one. */
export function* findHits(vault: Vault, query: string, options: MatchOptions): Generator<Hit> {
  const folded = fold(query, { diacritics: options.diacritics });
  if (!folded.trim()) return;
  const read = segmentReader(vault);
  const recordings = vault.db.prepare<[], { id: string; title: string }>(
    'SELECT id, title FROM hearable_recordings WHERE binned IS NULL ORDER BY n DESC',
  );
  const column = options.diacritics ? 'exact' : 'loose';
  const candidates = vault.db
    .prepare<[string, string], [string, string]>(
      `SELECT segment_id, ${column} FROM summaries WHERE recording_id = ? AND instr(${column}, ?) ORDER BY start`,
    )
    .raw();
  // A common run of letters is in most segments. This rules out cheaply those where it cannot be a match.
  const edge = options.wholeWords ? String.raw`\p{L}\p{N}` : '';
  const mayMatch = new RegExp(String.raw`(?<![${edge}])${RegExp.escape(folded)}(?![\p{M}${edge}])`, 'u');
  for (const { id: recordingId, title } of recordings.all()) {
    for (const [id, text] of candidates.all(recordingId, folded)) {
      if (!mayMatch.test(text)) continue;
      const segment = read(id)!;
      const ranges = [segment, ...segment.translations].map((own) => findMatches(own.text, query, options));
      if (ranges.some(({ length }) => length)) yield { recordingId, title, segment, ranges };
    }
  }
}

export function search(vaults: Vault[], query: string, options: MatchOptions, limit: number) {
  // One transaction, so that the database is locked once and not for each recording.
  const hits = vaults.flatMap((vault) =>
    vault.db.transaction(() => [...findHits(vault, query, options).take(limit + 1)])(),
  );
  return { hits: hits.slice(0, limit), more: hits.length > limit };
}
