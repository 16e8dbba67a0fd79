/** Tiers that name a language: for a whole segment under its transcription, or for a word under a tier of words. */
import { mixed } from '../../../native-models/languages/lexicon.ts';
import { tagsFor, tagsWithin } from '../../text/word-tags.ts';
import type { Segment } from '../../transcript.ts';
import { canonicalTag } from '../language.ts';
import { indexSpans } from '../spans.ts';
import type { Tier } from './document.ts';
import { languageCalled, namedRole } from './tier-names.ts';

/** It follows a language that the machine gave, which is then not read back. */
export const guessMark = '?';

const displayNames = () => new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });

function languageIn(text: string): string | null {
  if (text.endsWith(guessMark)) return null;
  if (/^(mixed|mixte|mixt[oa])$/i.test(text)) return mixed;
  if (text === 'und') return text;
  const tag = /^[a-z]{2,3}([-_]\w+)*$/i.test(text) ? canonicalTag(text) : null;
  // People make up codes of two letters, such as KC for Kichwa.
  return tag && (/^\w{3}/.test(tag) || displayNames().of(tag)) ? tag : languageCalled(text);
}

const below = (tier: Tier): Tier[] => tier.children.flatMap((child) => [child, ...below(child)]);

/** `segments` are those of the transcription `tier`. */
export function addLanguages(tier: Tier, segments: Segment[]): void {
  const marking = below(tier).filter((own) => namedRole(own) === 'language');
  const overlapping = indexSpans(marking.length ? segments : []);
  const known = new Map<string, string | null>();
  for (const own of marking) {
    for (const { text, of, ...span } of own.annotations) {
      const [language, [segment]] = [known.getOrInsertComputed(text, () => languageIn(text)), overlapping(span)];
      if (!language || !segment || !of) continue;
      if (own.parent === tier) segment.language = language === mixed ? segment.language : canonicalTag(language);
      else segment.wordTags = [...(segment.wordTags ?? []), ...tagsFor(of.text, language)];
    }
  }
  for (const segment of segments) segment.wordTags &&= tagsWithin(segment.text, segment.wordTags);
}
