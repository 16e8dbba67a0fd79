/** Turns the chosen tiers of an ELAN file into segments. */
import type { Segment } from '../../transcript.ts';
import { checkOverlaps } from '../lines.ts';
import { byTime, indexSpans, milliseconds, overlap, type Span } from '../spans.ts';
import { type ChosenTier, chooseTiers, type TierOverride } from './choose-tiers.ts';
import type { Annotation, ElanDocument, Tier } from './document.ts';
import { readDraftMarks } from './draft-marks.ts';
import { addLanguages } from './language-tiers.ts';

export interface ElanSegment extends Segment {
  tier: string;
  annotationId: string;
}

export interface TierChoice {
  speaker: string | null;
  language: string | null;
  tier: string;
  translationTiers: string[];
  segments: number;
}

export interface ElanTranscript {
  /** In order of time. Annotations with no text are kept, for their times and speakers. */
  segments: ElanSegment[];
  choice: TierChoice[];
  /** How many segments ELAN holds no times for. */
  estimated: number;
}

/** What SayMore writes in a stretch that is not to be transcribed. */
const ignored = '%ignore%';

/** `origin` is the TIME_ORIGIN, in seconds, of the medium that times should count from. */
export function readTranscript(document: ElanDocument, override?: TierOverride, origin = 0): ElanTranscript {
  const chosen = chooseTiers(document, override);
  const findDrafts = readDraftMarks(document);
  const tiers = chosen.map(({ tier, speaker, language, timesOnly }) => {
    const segments = new Map<Annotation, ElanSegment>();
    for (const [anchor, { id, text }] of sentences(tier)) {
      const place = { start: anchor.start, end: anchor.end, tier: tier.id, annotationId: id };
      segments.set(anchor, { ...place, speaker, language, text: timesOnly ? '' : text, words: [] });
    }
    checkOverlaps(document.name, [...segments.values()]);
    for (const segment of findDrafts([...segments.values()])) segment.draft = true;
    addLanguages(tier, [...segments.values()]);
    return segments;
  });
  addTranslations(chosen, tiers);

  const segments = tiers.flatMap((tier) => [...tier.values()]).sort(byTime);
  const shift = (time: number) => Math.max(0, milliseconds(time + origin)) / 1000;
  return {
    segments: segments.map((segment) => ({ ...segment, start: shift(segment.start), end: shift(segment.end) })),
    choice: chosen.map(({ tier, speaker, language, translations }, i) => ({
      speaker,
      language,
      tier: tier.id,
      translationTiers: translations.map((translation) => translation.tier.id),
      segments: tiers[i]!.size,
    })),
    estimated: tiers.flatMap((tier) => [...tier.keys()]).filter((anchor) => document.estimated.has(anchor)).length,
  };
}

/** A tier's text for each stretch of time; the parts of a symbolic subdivision have no times, so they are joined. */
function sentences(tier: Tier): [anchor: Annotation, { id: string; text: string }][] {
  return [...Map.groupBy(tier.annotations, (annotation) => annotation.anchor ?? annotation)].map(([anchor, parts]) => {
    const texts = parts.map(({ text }) => text).filter((text) => text && text !== ignored);
    return [anchor, { id: parts[0]!.id, text: texts.join(' ') }];
  });
}

function addTranslations(chosen: ChosenTier[], tiers: Map<Annotation, ElanSegment>[]): void {
  const links = chosen.flatMap(({ translations }, i) => translations.map((link) => ({ ...link, segments: tiers[i]! })));
  for (const [tier, sources] of Map.groupBy(links, (link) => link.tier)) {
    const byAnchor = new Map(sources.flatMap(({ segments }) => [...segments]));
    const overlapping = indexSpans(byAnchor.values());
    const fit = (a: Span, b: Span) => overlap(a, b) / (Math.max(a.end, b.end) - Math.min(a.start, b.start));
    const nearest = (span: Span) => overlapping(span).sort((a, b) => fit(b, span) - fit(a, span))[0];
    const texts = sentences(tier).filter(([, { text }]) => text);
    for (const [segment, parts] of Map.groupBy(texts, ([anchor]) => byAnchor.get(anchor) ?? nearest(anchor))) {
      if (!segment) continue;
      segment.translations ??= [];
      segment.translations.push({ language: sources[0]!.language, text: parts.map(([, { text }]) => text).join(' ') });
    }
  }
}

/** One line for each transcription tier, to show what was chosen. */
export function describeChoice(choice: TierChoice[]): string[] {
  if (!choice.length) return ['no transcription tier found; if there is one, name it with --tier'];
  return choice.map(({ speaker, language, tier, translationTiers, segments }) => {
    const about = [language, `${segments} segment${segments === 1 ? '' : 's'}`].filter(Boolean).join(', ');
    const translations = translationTiers.map((id) => `, translation "${id}"`).join('');
    return `${speaker ?? 'unnamed speaker'}: transcription "${tier}" (${about})${translations}`;
  });
}
