/** Writes corrections into the ELAN file that they began from, and leaves the rest of it as it was. */
import { isDeepStrictEqual } from 'node:util';
import type { Segment } from '../../transcript.ts';
import { indexSpans, milliseconds, overlap, type Span } from '../spans.ts';
import { addedTierType, type ChosenTier, chooseTiers, type TierOverride } from './choose-tiers.ts';
import { parseElan, type Tier } from './document.ts';
import { draftProperties, draftPropertyNames } from './draft-marks.ts';
import { EditableElan } from './editable.ts';
import { representable, wordEntries } from './layout.ts';
import { readTranscript } from './read.ts';
import { type MediaPlace, mediaAttributes } from './write.ts';

export interface Original {
  name: string;
  bytes: Uint8Array;
  /** How it was read, and the segment that each annotation became. */
  tiers: TierOverride;
  links: { annotationId: string; segmentId: string | null }[];
}

export interface Patched {
  text: string;
  /** How it is to be read. */
  tiers: TierOverride;
}

/** A transcription tier, with the tiers above it from the top down, and what it will hold. */
interface Home extends Pick<ChosenTier, 'speaker' | 'language'> {
  chain: string[];
  translations: { tier: string; language: string | null }[];
  segments: Segment[];
}

const [wordType, markType] = ['voicekeep-words', 'voicekeep-language'];
const chainOf = (tier: Tier): string[] => [...(tier.parent ? chainOf(tier.parent) : []), tier.id];
const gist = ({ start, end, speaker, language, text, translations = [] }: Segment) =>
  JSON.stringify([
    milliseconds(start),
    milliseconds(end),
    speaker,
    language,
    text,
    translations.map((own) => own.text).sort(),
  ]);

/** Undefined if the result would not read back as these very segments. */
export function patchElan(
  original: Original,
  given: (Segment & { id: string })[],
  place: MediaPlace & { audioPath: string },
): Patched | undefined {
  const document = parseElan(original.name, original.bytes);
  const origin = document.media[0]?.origin ?? 0;
  const shifted = ({ start, end }: Span) => ({ start: start - origin, end: end - origin });
  const segments = new Map(
    given.map((own) => [
      own.id,
      representable({ ...own, ...shifted(own), words: own.words.map((word) => ({ ...word, ...shifted(word) })) }),
    ]),
  );
  const searches = new Map(document.tiers.map(({ id, annotations }) => [id, indexSpans(annotations)]));
  const file = new EditableElan(
    original.bytes,
    document,
    (tier, span) => searches.get(tier)!({ ...span, end: Math.max(span.end, span.start + 1e-4) })[0]?.id,
  );
  for (const { id, type } of document.tiers) if ([wordType, markType].includes(type)) file.removeTier(id);
  const annotations = new Map(document.tiers.flatMap((tier) => tier.annotations.map((own) => [own.id, own])));
  const links = new Map(original.links.map((own) => [own.annotationId, segments.get(own.segmentId ?? '')]));
  const before = Map.groupBy(readTranscript(document, original.tiers).segments, ({ tier }) => tier);
  const homes: Home[] = [];
  const placed = new Map<Segment, { home: Home; id: string; top: string }>();

  function translate(home: Home, top: string, id: string, segment: Segment): void {
    const left = [...(segment.translations ?? [])];
    for (const { tier, language } of home.translations) {
      const [own] = left.splice(left.findIndex((other) => other.language === language) >>> 0, 1);
      const known = document.tiers.find((other) => other.id === tier);
      const [first, ...rest] = file.below(top, tier);
      const parent = known?.parent ? file.below(top, known.parent.id)[0] : !known && id;
      // A translation on a tier of its own is found by its times.
      const apart = !first && !parent && searches.get(tier)!(annotations.get(top) ?? segment)[0]?.id;
      for (const other of rest) file.remove(other);
      if (first || apart) file.setText((first || apart) as string, own?.text ?? '');
      else if (own)
        file.add(tier, own.text, {
          parent: parent || undefined,
          span: known && !file.constraintOf(tier)?.startsWith('Symbolic') ? segment : undefined,
        });
    }
    for (const { language, text } of left) {
      const about = {
        type: 'voicekeep-translation',
        constraint: 'Symbolic_Association',
        parent: home.chain.at(-1),
        speaker: home.speaker,
        language,
      } as const;
      home.translations.push({ tier: file.addTier('ft', about), language });
      file.add(home.translations.at(-1)!.tier, text, { parent: id });
    }
  }

  for (const { tier, speaker: named, language, translations, timesOnly } of chooseTiers(document, original.tiers)) {
    const earlier = before.get(tier.id) ?? [];
    const kept = earlier.flatMap(({ annotationId }) => links.get(annotationId) ?? []);
    const [only, other] = new Set(kept.map(({ speaker }) => speaker));
    const speaker = only && other === undefined ? only : named;
    if (speaker !== named) for (const id of chainOf(tier)) file.setSpeaker(id, speaker!);
    const home: Home = {
      speaker,
      language,
      chain: chainOf(tier),
      segments: [],
      translations: translations.map((own) => ({ ...own, tier: own.tier.id })),
    };
    if (timesOnly)
      home.chain.push(
        file.addTier('tx', {
          type: 'voicekeep-text',
          constraint: 'Symbolic_Association',
          parent: tier.id,
          speaker,
          language,
        }),
      );
    homes.push(home);
    for (const was of earlier) {
      const annotation = annotations.get(was.annotationId)!;
      const top = (annotation.anchor ?? annotation).id;
      const now = links.get(was.annotationId);
      const isClear =
        now &&
        ((now.start === was.start && now.end === was.end) ||
          !home.segments.slice(-3).some((own) => overlap(own, now) > 0));
      if (
        !now ||
        !isClear ||
        now.speaker !== speaker ||
        ![language, was.language].includes(now.language) ||
        placed.has(now)
      ) {
        file.remove(top);
        continue;
      }
      const id = timesOnly ? file.add(home.chain.at(-1)!, now.text, { parent: annotation.id }) : annotation.id;
      if (!timesOnly && now.text !== was.text) {
        for (const part of file.below(top, tier.id)) if (part !== id) file.remove(part);
        file.setText(id, now.text);
      }
      if (now.start !== was.start || now.end !== was.end) file.move(top, now);
      if (!isDeepStrictEqual(now.translations ?? [], was.translations ?? [])) translate(home, top, id, now);
      home.segments.push(now);
      placed.set(now, { home, id, top });
    }
  }

  const taken = new Map(homes.map((home) => [home, { overlapping: indexSpans(home.segments), end: 0 }]));
  for (const segment of [...segments.values()].filter((own) => !placed.has(own)).sort((a, b) => a.start - b.start)) {
    const { speaker, language } = segment;
    const hasRoom = (own: Home) => !taken.get(own)!.overlapping(segment).length && taken.get(own)!.end <= segment.start;
    let home = homes.find((own) => own.speaker === speaker && own.language === language && hasRoom(own));
    if (!home) {
      home = {
        speaker,
        language,
        chain: [file.addTier('tx', { type: addedTierType, speaker, language })],
        translations: [],
        segments: [],
      };
      homes.push(home);
      taken.set(home, { overlapping: () => [], end: 0 });
    }
    const ids: string[] = [];
    for (const tier of home.chain) {
      const span = file.constraintOf(tier)?.startsWith('Symbolic') ? undefined : segment;
      ids.push(file.add(tier, tier === home.chain.at(-1) ? segment.text : '', { parent: ids.at(-1), span }));
    }
    translate(home, ids[0]!, ids.at(-1)!, segment);
    taken.get(home)!.end = segment.end;
    home.segments.push(segment);
    placed.set(segment, { home, id: ids.at(-1)!, top: ids[0]! });
  }

  for (const home of homes) {
    const marked = home.segments
      .map((own) => ({ parent: placed.get(own)!.id, words: wordEntries(own) }))
      .filter(({ words }) => words.some(({ mark }) => mark));
    if (!marked.length) continue;
    const about = { speaker: home.speaker, language: null };
    const wordTier = file.addTier('words', {
      ...about,
      type: wordType,
      constraint: 'Symbolic_Subdivision',
      parent: home.chain.at(-1),
    });
    const markTier = file.addTier('lang', {
      ...about,
      type: markType,
      constraint: 'Symbolic_Association',
      parent: wordTier,
    });
    for (const { parent, words } of marked) {
      let previous: string | undefined;
      for (const { text, mark } of words) {
        previous = file.add(wordTier, text, { parent, previous });
        if (mark) file.add(markTier, mark, { parent: previous });
      }
    }
  }

  const marks = new Map(draftProperties(homes.map((home) => home.segments.sort((a, b) => a.start - b.start))));
  for (const name of draftPropertyNames) file.setProperty(name, marks.get(name) ?? '');
  file.linkSound(mediaAttributes(place.audioPath, place));
  const text = `${file}`;
  const result = parseElan(original.name, Buffer.from(text));
  const wanted = [...segments.values()].map(gist).sort();
  const explicit = {
    tiers: homes.map(({ chain }) => chain.at(-1)!),
    translationTiers: homes.flatMap((home) => home.translations.map(({ tier }) => tier)),
    exact: true,
  };
  const tiers = [original.tiers, explicit].find((own) =>
    isDeepStrictEqual(readTranscript(result, own).segments.map(gist).sort(), wanted),
  );
  return tiers && { text, tiers };
}
