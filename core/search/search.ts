import { getRecording } from '../project/recordings.ts';
import { type Revision, segmentReader } from '../project/segments.ts';
import type { Vault } from '../project/vault.ts';
import { findMatches, fold, type MatchOptions, type Range } from '../text/matching.ts';
import { foldedRecordings, mayHave, sieveFor } from './sieve.ts';

export interface Hit {
  recordingId: string;
  title: string;
  segment: Revision;
  /** The matches in the segment's text, and then in each of its translations. */
  ranges: Range[][];
}

/** In what may be heard today, outside the bin, newest recording first, and in order of time within one. */
export function* hitsByRecording(vault: Vault, query: string, options: MatchOptions): Generator<Generator<Hit>> {
  const folded = fold(query, { diacritics: options.diacritics });
  if (!folded.trim()) return;
  const read = segmentReader(vault);
  const column = options.diacritics ? 'exact' : 'loose';
  const candidates = vault.db
    .prepare<[string, string], [string, string]>(
      `SELECT segment_id, ${column} FROM summaries WHERE recording_id = ? AND instr(${column}, ?) ORDER BY start`,
    )
    .raw();
  // A common run of letters is in most segments. This rules out cheaply those where it cannot be a match.
  const mayMatch = sieveFor(folded, options.wholeWords);
  function* hitsIn(recordingId: string): Generator<Hit> {
    const { title } = getRecording(vault, recordingId);
    for (const [id, text] of candidates.all(recordingId, folded)) {
      if (!mayMatch.test(text)) continue;
      const segment = read(id)!;
      const ranges = [segment, ...segment.translations].map((own) => findMatches(own.text, query, options));
      if (ranges.some(({ length }) => length)) yield { recordingId, title, segment, ranges };
    }
  }
  yield* mayHave(vault, query, options.wholeWords).map(hitsIn);
}

/** An empty query, which the window sends as its search opens, reads the text in for those that follow. */
export function search(vaults: Vault[], query: string, options: MatchOptions, limit: number) {
  for (const vault of query ? [] : vaults) vault.db.transaction(() => [...foldedRecordings(vault)])();
  // One transaction, so that the database is locked once and not for each recording.
  const hits: Hit[] = [];
  function gather(vault: Vault): void {
    for (const own of hitsByRecording(vault, query, options)) {
      hits.push(...own.take(limit + 1 - hits.length));
      if (hits.length > limit) return;
    }
  }
  for (const vault of vaults) vault.db.transaction(gather)(vault);
  return { hits: hits.slice(0, limit), more: hits.length > limit };
}
