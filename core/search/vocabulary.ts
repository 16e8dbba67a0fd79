import type { Project } from '../project/project.ts';
import { checkedTexts } from '../project/teaching.ts';
import { clusters } from '../text/matching.ts';
import { wordCounts } from '../text/word-counts.ts';
import { sentencesIn } from '../texts/texts.ts';

const mostWords = 50_000;
const mostLetters = 24;

function commonestFirst(counts: Map<string, number>): string[] {
  return [...counts].sort(([a, x], [b, y]) => y - x || (a < b ? -1 : 1)).map(([item]) => item);
}

/** The words of the project's checked and written text, and the letters in them that a keyboard may lack. */
export function vocabulary(places: Project[]): { words: string[]; letters: string[] } {
  const words = wordCounts(places.flatMap((place) => [...checkedTexts(place), ...sentencesIn(place.vault)]));
  const letters = new Map<string, number>();
  for (const [word, count] of words) {
    for (const letter of clusters(word))
      if (/[^ -~]/.test(letter)) letters.set(letter, (letters.get(letter) ?? 0) + count);
  }
  return { words: commonestFirst(words).slice(0, mostWords), letters: commonestFirst(letters).slice(0, mostLetters) };
}
