import type { Span } from './voice/utterances.ts';

/** A word with less confidence is likelier wrong than right. */
export const doubtfulBelow = 0.5;

export interface RecognisedWord extends Span {
  text: string;
  /** Only where it is not in the language of the speech around it. */
  language?: string;
  /** From 0 to 1. */
  confidence: number;
  /** Only on a doubtful word, and only if asked for: what else it may be, likeliest first. */
  alternatives?: string[];
}

/** What either kind of model makes of an utterance. Times are from its start. */
export interface Recognised {
  text: string;
  words: RecognisedWord[];
  /** The likeliest label of each frame, with no n-gram. */
  unaided?: string;
}
