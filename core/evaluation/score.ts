import { diffArrays } from 'diff';
import { distance } from 'fastest-levenshtein';
import { spokenForm } from '../../native-models/units.ts';

export interface Pair {
  reference: string;
  draft: string;
}

/** Rates are percentages: all edits over the whole length of the references. */
export interface Score {
  cer: number;
  wer: number;
  characters: number;
  words: number;
  segments: number;
}

/** The library compares UTF-16 strings, so each distinct item is given one code unit. */
export function edits(reference: string[], draft: string[]): number {
  const codes = new Map([...new Set(reference)].map((item, i) => [item, String.fromCharCode(i + 1)]));
  const encode = (items: string[]) => items.map((item) => codes.get(item) ?? '\0').join('');
  return distance(encode(reference), encode(draft));
}

/** Characters are code points, spaces included. */
export function score(pairs: Pair[], form: (text: string) => string = spokenForm): Score {
  const formed = pairs.map(({ reference, draft }) => [form(reference), form(draft)] as const);
  const rate = (split: (text: string) => string[]) => {
    let [wrong, length] = [0, 0];
    for (const [reference, draft] of formed) {
      wrong += edits(split(reference), split(draft));
      length += split(reference).length;
    }
    return [(100 * wrong) / Math.max(1, length), length] as const;
  };
  const [cer, characters] = rate((text) => [...text]);
  const [wer, words] = rate((text) => text.split(' ').filter(Boolean));
  return { cer, wer, characters, words, segments: pairs.length };
}

/** For each word of the draft, whether the reference has it there. Both are in spoken form. */
export function rightWords({ reference, draft }: Pair): boolean[] {
  const changes = diffArrays(reference.split(' '), draft.split(' ').filter(Boolean));
  return changes.flatMap(({ added, removed, count }) => (removed ? [] : Array<boolean>(count).fill(!added)));
}
