/** Gives each word of a text its time, from what a model last heard there, however the text has changed since. */
import { diffArrays } from 'diff';
import { spokenForm } from '../../native-models/units.ts';
import { tagOn } from '../text/word-tags.ts';
import type { Segment } from '../transcript.ts';
import type { HeardWord } from './heard-words.ts';

export interface PlacedWord {
  /** Offsets into the text. */
  from: number;
  to: number;
  start: number;
  end: number;
  /** Set if the model heard this very word. Otherwise the times are shared out by length between such words. */
  heard?: HeardWord;
}

export function placeWords(text: string, span: { start: number; end: number }, heard: HeardWord[]): PlacedWord[] {
  const written = [...text.matchAll(/\S+/g)];
  const words = written.map(
    ({ index, 0: word }): PlacedWord => ({ from: index, to: index + word.length, start: 0, end: 0 }),
  );
  const within = heard.filter(({ start, end }) => (start + end) / 2 >= span.start && (start + end) / 2 <= span.end);
  const changes = diffArrays(
    within.map((word) => spokenForm(word.text)),
    written.map(([word]) => spokenForm(word)),
    { maxEditLength: 200 },
  );
  let [h, w] = [0, 0];
  for (const { added, removed, count } of changes ?? []) {
    for (let i = 0; !added && !removed && i < count; i++) {
      const word = within[h + i]!;
      const times = { start: Math.max(span.start, word.start), end: Math.min(span.end, word.end) };
      Object.assign(words[w + i]!, times, { heard: word });
    }
    if (!added) h += count;
    if (!removed) w += count;
  }
  for (let first = 0; first < words.length; first++) {
    if (words[first]!.heard) continue;
    let last = first;
    while (words[last + 1] && !words[last + 1]!.heard) last++;
    const start = words[first - 1]?.end ?? span.start;
    const seconds = Math.max(0, (words[last + 1]?.start ?? span.end) - start);
    const [from, to] = [words[first]!.from, words[last]!.to];
    const time = (offset: number) => start + (seconds * (offset - from)) / (to - from);
    for (const word of words.slice(first, last + 1))
      Object.assign(word, { start: time(word.from), end: time(word.to) });
    first = last;
  }
  return words;
}

/** A person's tag, or else the model's. Undefined where neither has set the word apart from its segment. */
export function languageOfWord({ text, wordTags }: Pick<Segment, 'text' | 'wordTags'>, word: PlacedWord) {
  return tagOn(text.slice(word.from, word.to), wordTags) ?? word.heard?.language;
}
