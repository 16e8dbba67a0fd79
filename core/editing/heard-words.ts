/** The words that a model placed in each segment. They can be worked out again, so they have no history. */
import type { RecognisedWord } from '../../native-models/recognised.ts';
import { oncePerDatabase } from '../project/prepared.ts';
import { nextChange, type Revision } from '../project/segments.ts';
import type { Vault } from '../project/vault.ts';

/** It has a language only where that is not its segment's. */
export type HeardWord = RecognisedWord;

const rounded = (value: number) => Math.round(value * 1000) / 1000;

const storing = oncePerDatabase((db) => ({
  put: db.prepare('INSERT OR REPLACE INTO heard_words VALUES (?, ?, ?)'),
  touch: db.prepare(`UPDATE segments SET changed = ${nextChange} WHERE id = @id`),
}));

/** `text` is what the words were placed for. */
export function storeWords(vault: Vault, recordingId: string, id: string, text: string, words: HeardWord[]): void {
  const brief = words.map(({ start, end, text, language, confidence, alternatives }) => ({
    start: rounded(start),
    end: rounded(end),
    text,
    language,
    confidence: rounded(confidence),
    alternatives,
  }));
  const { put, touch } = storing(vault);
  put.run(id, text, JSON.stringify(brief));
  touch.run({ recordingId, id });
}

export const heardWordsReader = oncePerDatabase((db) => {
  const query = db.prepare<[string], string>('SELECT words FROM heard_words WHERE segment_id = ?').pluck();
  return (segmentId: string): HeardWord[] => JSON.parse(query.get(segmentId) ?? '[]');
});

/** Shares the words of segments that have moved among them by time, until a model places them again. */
export function shareWords(vault: Vault, recordingId: string, segments: Revision[]): void {
  const heardIn = heardWordsReader(vault);
  const all = segments.flatMap(({ id }) => heardIn(id));
  const words = [...new Map(all.map((word) => [word.start, word])).values()].sort((a, b) => a.start - b.start);
  for (const { id, start, end, deleted } of words.length ? segments : []) {
    const own = words.filter((word) => word.end > start && word.start < end);
    if (!deleted) storeWords(vault, recordingId, id, '', own);
  }
}
