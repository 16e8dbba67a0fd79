/** What a check or a trial found about each segment. Notes lie in the cache, and go when the segment's features do. */
import type { LearningCache } from './cache.ts';
import type { HeardSegment } from './features.ts';

/** By segment id, with the revision that each was made for. */
export function readNotes<T>(cache: LearningCache, name: string): Map<string, T & { revisionId: string }> {
  return new Map(cache.notes(name).map(([id, json]) => [id, JSON.parse(json)]));
}

export function writeNotes(cache: LearningCache, name: string, notes: [HeardSegment, object][]): void {
  cache.putNotes(
    name,
    notes.map(([{ id, key, revisionId }, note]) => [id, `${key} 1`, JSON.stringify({ ...note, revisionId })]),
  );
}
