/** The languages that a person has given single words. A tag is on a word's spoken form, so it outlasts edits around it. */
import { spokenForm } from '../../native-models/units.ts';
import type { WordTag } from '../transcript.ts';

/** Those whose word is in the text: the last for each word, in the text's order. */
export function tagsWithin(text: string, tags: WordTag[]): WordTag[] {
  if (!tags.length) return [];
  const latest = new Map(tags);
  return [...new Set(spokenForm(text).split(' '))].flatMap((word) =>
    latest.has(word) ? [[word, latest.get(word)!] satisfies WordTag] : [],
  );
}

/** For words as they are written. */
export function tagsFor(written: string, language: string): WordTag[] {
  return spokenForm(written)
    .split(' ')
    .flatMap((word) => (word ? [[word, language] satisfies WordTag] : []));
}

export function tagOn(written: string, tags: WordTag[] = []): string | undefined {
  const words = tags.length ? spokenForm(written).split(' ') : [];
  return tags.find(([word]) => words.includes(word))?.[1];
}
