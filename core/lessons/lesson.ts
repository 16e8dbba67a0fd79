/** What every kind of lesson is made from. */
import type { BriefTerms } from '../guardianship/brief-terms.ts';
import type { Locale, Say } from '../text/phrases.ts';
import type { StoryLine } from './story.ts';

export interface Lesson {
  /** The recording's. */
  id: string;
  title: string;
  language: { name: string; tag: string };
  lines: (StoryLine & { picture?: Uint8Array })[];
  terms: BriefTerms;
  /** Of the instructions. */
  locale: Locale;
  say: Say;
}
