import type { Span } from '../formats/spans.ts';
import { type Heard, type Spoken, splitBefore } from './heard.ts';

/** Sets apart the words that lie in stretches of a contact language which the community model has learned to write. */
export function splitSpelled<T extends Spoken>(
  heard: Heard<T>,
  stretches: (Span & { language: string })[],
): Heard<T>[] {
  if (!stretches.length || !heard.words.length) return [heard];
  const languages = heard.words.map(({ start, end }) => {
    const middle = (start + end) / 2;
    return stretches.find((own) => own.start <= middle && middle < own.end)?.language;
  });
  const firsts = [...languages.keys()].filter((i) => i && languages[i] !== languages[i - 1]);
  return splitBefore(heard, firsts).map((part, i) => inLanguage(part, languages[firsts[i - 1] ?? 0]));
}

/** The lexicon finds words borrowed into the community's language, so it has no say within another. */
export function inLanguage<T>(heard: Heard<T>, language: string | undefined): Heard<T> {
  return language ? { ...heard, language, words: heard.words.map(({ language: _, ...word }) => word) } : heard;
}
