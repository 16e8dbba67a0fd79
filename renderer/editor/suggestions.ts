/** Words to offer: completions from the project's own text, and what else a doubtful word may be. */
import { distance } from 'fastest-levenshtein';
import { fold } from '../../core/text/matching.ts';
import { spokenForm } from '../../native-models/units.ts';
import type { Segment } from './document.ts';

const most = 6;
const folded = new WeakMap<object, { word: string; plain: string }[]>();
const none: string[] = [];

function entries(source: object, words: () => string[]) {
  if (!folded.has(source))
    folded.set(
      source,
      words().map((word) => ({ word, plain: fold(word) })),
    );
  return folded.get(source)!;
}

/** The project's words, commonest first, and then those checked in this recording since they were counted. */
function* known(vocabulary = none, segments: Segment[]) {
  yield* entries(vocabulary, () => vocabulary);
  for (const segment of segments) {
    if (!segment.draft && segment.changed > 0) yield* entries(segment, () => spokenForm(segment.text).split(' '));
  }
}

function firstDistinct(words: Iterable<string>, unlike: string): string[] {
  const chosen = new Set<string>();
  const isCapital = unlike.slice(0, 1) !== unlike.slice(0, 1).toLowerCase();
  for (const word of words) {
    const cased = isCapital ? word.replace(/^./u, (first) => first.toUpperCase()) : word;
    if (cased !== unlike.normalize() && chosen.add(cased).size === most) break;
  }
  return [...chosen];
}

/** Diacritics need not be typed: the offered word brings them. */
export function completions(typed: string, vocabulary: string[] | undefined, segments: Segment[]) {
  const start = fold(typed);
  if (start.length < 2) return { words: [], isWord: false };
  const matches = known(vocabulary, segments).filter(({ plain }) => plain.startsWith(start));
  const words = [...matches].map(({ word }) => word);
  return { words: firstDistinct(words, typed), isWord: words.includes(spokenForm(typed)) };
}

/** The model's other readings, and then known words that are spelled nearly the same. */
export function alternatives(word: string, heard: string[] = [], vocabulary: string[] | undefined): string[] {
  const wanted = fold(word);
  const near = (edits: number) =>
    known(vocabulary, [])
      .filter(({ plain }) => Math.abs(plain.length - wanted.length) <= edits && distance(plain, wanted) === edits)
      .map((entry) => entry.word);
  return firstDistinct([...heard.slice(0, most - 1), ...near(0).take(most), ...near(1).take(most)], word);
}
