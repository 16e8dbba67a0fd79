/** Times are seconds from the start of the audio. Languages are BCP 47 tags. */
export interface Word {
  start: number;
  end: number;
  text: string;
  language: string | null;
  /** Its language is its own, within speech in the community's. */
  borrowed?: boolean;
  /** From 0 to 1. */
  confidence: number;
  /** What else a doubtful word may be, likeliest first. */
  alternatives?: string[];
}

/** A word in spoken form, and the language that a person gave it. `mul` is for one that mixes two. */
export type WordTag = [word: string, language: string];

export interface Translation {
  language: string | null;
  text: string;
}

export interface Segment {
  start: number;
  end: number;
  speaker: string | null;
  language: string | null;
  text: string;
  words: Word[];
  translations?: Translation[];
  wordTags?: WordTag[];
  /** True while the text is the machine's and no person has changed it. */
  draft?: boolean;
}

export interface Transcript {
  segments: Segment[];
}
