import { spokenForm } from '../../native-models/units.ts';

/** How often each word is in the texts, in spoken form. */
export function wordCounts(texts: Iterable<string>): Map<string, number> {
  const counts = new Map<string, number>();
  for (const text of texts) {
    for (const word of spokenForm(text).split(' ')) if (word) counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  return counts;
}
