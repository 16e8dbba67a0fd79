/** Finds the tiers that hold each speaker's transcription and its translations. */
import { Problem } from '../../problem.ts';
import { isVoiceLabel } from '../../voices/label.ts';
import { indexSpans } from '../spans.ts';
import type { ElanDocument, Tier } from './document.ts';
import { originProperty } from './draft-marks.ts';
import { namedLanguage, namedRole, namedSpeaker } from './tier-names.ts';

/** Tier names; either list may be left to the automatic choice. */
export interface TierOverride {
  tiers?: string[];
  translationTiers?: string[];
  /** An empty list of translation tiers then means that there are none. */
  exact?: boolean;
}

/** Of a tier that we add to someone's file. Its coming must not turn their tier's name into a speaker's. */
export const addedTierType = 'voicekeep-transcription';

export interface ChosenTier {
  tier: Tier;
  speaker: string | null;
  language: string | null;
  /** The tier holds numbering in place of text, so only its times are used. */
  timesOnly: boolean;
  translations: { tier: Tier; language: string | null }[];
}

export function chooseTiers(document: ElanDocument, override: TierOverride = {}): ChosenTier[] {
  const givenTranslations = findTiers(document, override.translationTiers) ?? (override.exact ? [] : undefined);
  const given = findTiers(document, override.tiers);
  const transcriptions = given ?? findTranscriptions(document.tiers, new Set(givenTranslations));
  function speakerOf(tier: Tier): string | null {
    const speaker = namedSpeaker(tier, transcriptions.filter(({ type }) => type !== addedTierType).length > 1);
    return speaker && document.properties.has(originProperty) && isVoiceLabel(speaker) ? null : speaker;
  }
  const chosen = transcriptions.map(
    (tier): ChosenTier => ({
      tier,
      speaker: speakerOf(tier),
      language: languageOf(tier),
      timesOnly: !given && holdsLabels(tier),
      translations: [],
    }),
  );
  for (const tier of givenTranslations ?? document.tiers) {
    if (transcriptions.includes(tier)) continue;
    for (const source of sourcesOf(tier, chosen)) {
      if (givenTranslations || translates(tier, source)) source.translations.push({ tier, language: languageOf(tier) });
    }
  }
  return chosen;
}

/** Each file of a batch may have only some of the names, one for each of its speakers. */
export function tiersNamed({ tiers }: ElanDocument, ids: string[] = []): Tier[] {
  return tiers.filter((tier) => ids.some((id) => id.normalize() === tier.id.normalize()));
}

function findTiers(document: ElanDocument, ids: string[] | undefined): Tier[] | undefined {
  if (!ids?.length) return undefined;
  const found = tiersNamed(document, ids);
  if (found.length) return found;
  const all = document.tiers.map(({ id }) => `"${id}"`).join(', ');
  throw new Problem(`${document.name}: there is no tier "${ids.join('" or "')}". Its tiers are ${all}`);
}

const languageOf = (tier: Tier) => tier.language ?? namedLanguage(tier);
const written = (tier: Tier) => tier.annotations.filter((annotation) => annotation.text);
const rootOf = (tier: Tier): Tier => (tier.parent ? rootOf(tier.parent) : tier);

/** Numbering such as `story_0012`, which Toolbox and FLEx put above the text. */
function holdsLabels(tier: Tier): boolean {
  const role = namedRole(tier);
  if (role === 'transcription') return false;
  const texts = written(tier).map(({ text }) => text);
  const numbered = texts.filter((text) => text.length < 80 && /^(\S+ )?\S*\d[a-z]?$/.test(text));
  // Tone numbers end words with a digit too, but labels differ in nothing else.
  const stems = new Set(numbered.map((text) => text.replace(/\d+[a-z]?/g, '')));
  return role === 'labels' || (numbered.length > 0.9 * texts.length && stems.size <= 1 + texts.length / 50);
}

/** How surely a tier is the transcription; 0 when it cannot be. */
function rank(tier: Tier): number {
  if (tier.hasVocabulary || holdsLabels(tier)) return 0;
  const role = namedRole(tier);
  if (role === 'other' || role === 'language' || role === 'translation') return 0;
  if (role === undefined) return namedLanguage(tier) ? 2 : 4;
  return { words: 1, labels: 0, phonetic: 3, speech: 5, transcription: 6 }[role];
}

function findTranscriptions(tiers: Tier[], excluded: Set<Tier>): Tier[] {
  /** The tier itself or, below one that only marks out time, the best tier of each speaker. */
  function search(tier: Tier): Tier[] {
    const [own, labels] = [rank(tier), holdsLabels(tier)];
    if (excluded.has(tier) || (!own && !labels)) return [];
    if (own && written(tier).length) return [tier];
    const below = tier.children.flatMap(search).filter((child) => labels || (written(child).length && rank(child) > 2));
    if (!below.length) return own ? [tier] : [];
    const hasText = (child: Tier) => Number(written(child).length > 0);
    below.sort((a, b) => hasText(b) * Number(rank(b) > 2) - hasText(a) * Number(rank(a) > 2) || rank(b) - rank(a));
    return [...Map.groupBy(below, (child) => child.participant).values()].map(([best]) => best!);
  }

  const roots = tiers.filter((tier) => !tier.parent);
  const found = roots.flatMap(search).filter((tier) => tier.annotations.length);
  if (!found.length) return roots.filter((tier) => tier.annotations.length && holdsLabels(tier));
  const ranks = new Map(found.map((tier) => [tier, rank(tier)]));
  return found.filter((tier) => {
    const better = found.filter(
      (other) => other.participant === tier.participant && ranks.get(other)! > ranks.get(tier)!,
    );
    return !better.some((other) => written(other).length && (ranks.get(tier) === 1 || repeats(tier, other)));
  });
}

/** Whether a tier marks out the same stretches as another, and so says the same speech in another way. */
function repeats(tier: Tier, other: Tier): boolean {
  const overlapping = indexSpans(other.annotations);
  const same = tier.annotations.filter(({ start, end }) => {
    const [nearest] = overlapping({ start, end });
    return nearest && Math.abs(nearest.start - start) + Math.abs(nearest.end - end) < 0.5;
  });
  return same.length > 0.8 * tier.annotations.length;
}

/** The transcriptions that a tier could translate: the nearest in its family, or else its speaker's. */
function sourcesOf(tier: Tier, chosen: ChosenTier[]): ChosenTier[] {
  const family = chosen.filter((source) => rootOf(source.tier) === rootOf(tier));
  const near = family.length ? family : chosen;
  const speaker = namedSpeaker(tier, false);
  const own = near.filter((source) => source.speaker === speaker);
  if (own.length) return own;
  return family.length || !speaker ? near : [];
}

function translates(tier: Tier, source: ChosenTier): boolean {
  const count = written(tier).length;
  // Many more annotations than sentences are glosses of words.
  if (!count || tier.hasVocabulary || count > 2 * source.tier.annotations.length) return false;
  const role = namedRole(tier);
  if (role === 'translation') return true;
  if (role !== undefined && role !== 'speech') return false;
  const language = languageOf(tier);
  if (!language || language === source.language || !(source.language || namedLanguage(tier))) return false;
  return rootOf(tier) === rootOf(source.tier) || repeats(tier, source.tier);
}
