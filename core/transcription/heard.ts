/** What a transcriber gives for each stretch of speech. */
import type { Recognised } from '../../native-models/recognised.ts';
import type { Print } from '../../native-models/speakers/prints.ts';
import { blockSeconds } from '../../native-models/speakers/voice-space.ts';
import type { Utterance } from '../../native-models/voice/utterances.ts';

/** An utterance, which may be a part of a given span. */
export type Spoken = Utterance & { last?: boolean; span?: { language?: string | null } };

export interface Heard<T> extends Recognised {
  utterance: T;
  language: string | null;
  /** The base's voice print of each block of the utterance. */
  blocks?: Print[];
}

/** Seconds from the utterance's start to the gap before a word. */
export const gapBefore = ({ words }: Recognised, word: number) => (words[word - 1]!.end + words[word]!.start) / 2;

/** Cuts before each of these words, which are in order. */
export function splitBefore<T extends Spoken>(heard: Heard<T>, firsts: number[]): Heard<T>[] {
  if (!firsts.length) return [heard];
  const { utterance, words, text, blocks } = heard;
  const edges = [0, ...firsts, words.length];
  const times = [0, ...firsts.map((word) => gapBefore(heard, word)), utterance.end - utterance.start];
  let searched = 0;
  const offsets = words.map((word) => {
    const at = Math.max(searched, text.indexOf(word.text, searched));
    searched = at + word.text.length;
    return at;
  });
  return edges.slice(1).map((next, i) => {
    const [from, to] = [times[i]!, times[i + 1]!];
    const last = utterance.span ? next === words.length && utterance.last : undefined;
    return {
      ...heard,
      utterance: { ...utterance, start: utterance.start + from, end: utterance.start + to, last },
      text: text.slice(i && offsets[edges[i]!], offsets[next]).trim(),
      unaided: i ? '' : heard.unaided,
      words: words.slice(edges[i], next).map((word) => ({ ...word, start: word.start - from, end: word.end - from })),
      blocks: blocks?.slice(Math.round(from / blockSeconds), Math.round(to / blockSeconds)),
    };
  });
}
