/** Segments as tiers, as ELAN and Praat want them. */
import { tagOn } from '../../text/word-tags.ts';
import type { Segment } from '../../transcript.ts';
import { canonicalTag } from '../language.ts';
import { byTime, milliseconds, type Span } from '../spans.ts';
import { xmlSafe } from '../xml.ts';
import { guessMark } from './language-tiers.ts';

export interface Entry extends Span {
  text: string;
  /** What a translation or a language is of. */
  parent?: Entry;
}

export interface OutputTier {
  id: string;
  type: 'transcription' | 'translation' | 'words' | 'language';
  parent?: string;
  participant: string | null;
  language: string | null;
  annotations: Entry[];
}

export function layOut(segments: Segment[]) {
  const rows = arrange(segments.map(representable).sort(byTime));
  return { rows, tiers: tiersFor(rows) };
}

const clean = (text: string) => xmlSafe(text).trim();

/** Whole milliseconds, and at least one: ELAN has no annotations without length. */
function wholeSpan(span: Span, earliest = 0): Span {
  const start = Math.max(milliseconds(earliest), milliseconds(span.start));
  return { start: start / 1000, end: Math.max(start + 1, milliseconds(span.end)) / 1000 };
}

/** The segment as it will read back. */
export function representable(segment: Segment): Segment {
  return {
    ...segment,
    ...wholeSpan(segment),
    speaker: clean(segment.speaker ?? '') || null,
    language: canonicalTag(segment.language),
    text: clean(segment.text),
    translations: segment.translations
      ?.map(({ language, text }) => ({ language: canonicalTag(language), text: clean(text) }))
      .filter(({ text }) => text),
  };
}

/** A row for each speaker and language, and more where segments overlap, which one tier cannot hold. */
function arrange(segments: Segment[]): Segment[][] {
  const groups = Map.groupBy(segments, ({ speaker, language }) => JSON.stringify([speaker, language]));
  return [...groups.values()].flatMap((group) => {
    const rows: Segment[][] = [];
    for (const segment of group) {
      const free = rows.find((row) => row.at(-1)!.end <= segment.start);
      if (free) free.push(segment);
      else rows.push([segment]);
    }
    return rows;
  });
}

function tiersFor(rows: Segment[][]): OutputTier[] {
  const tiers = new Map<string, OutputTier>();
  function add(prefix: string, tier: Omit<OutputTier, 'id'>): string {
    const name = (copy: number) =>
      [prefix, tier.language, copy > 1 && copy].filter(Boolean).join('-') +
      (tier.participant ? `@${tier.participant}` : '');
    let copy = 1;
    while (tiers.has(name(copy))) copy++;
    tiers.set(name(copy), { id: name(copy), ...tier });
    return name(copy);
  }

  // With no speech there is still a tier to type in.
  for (const row of rows.length ? rows : [[]]) {
    const { speaker: participant = null, language = null } = row[0] ?? {};
    const parent = add('tx', { type: 'transcription', participant, language, annotations: row });
    for (const entries of Map.groupBy(row.flatMap(translationEntries), ({ key }) => key).values()) {
      add('ft', { type: 'translation', parent, participant, language: entries[0]!.language, annotations: entries });
    }
    const words = row.flatMap(wordEntries);
    if (!words.length) continue;
    const child = { participant, language: null };
    const wordTier = add('words', { ...child, type: 'words', parent, annotations: words });
    const marks = words.flatMap((word) => (word.mark ? { ...word, text: word.mark, parent: word } : []));
    if (marks.length) add('lang', { ...child, type: 'language', parent: wordTier, annotations: marks });
  }
  return [...tiers.values()];
}

/** A tier holds one translation of a segment, so a second into the same language gets another `key`. */
function translationEntries(parent: Segment) {
  return [...Map.groupBy(parent.translations ?? [], ({ language }) => language).values()].flatMap((group) =>
    group.map((translation, i) => ({
      ...translation,
      start: parent.start,
      end: parent.end,
      parent,
      key: `${translation.language} ${i}`,
    })),
  );
}

/** ELAN wants a child's annotations inside their parent and clear of one another. */
export function wordEntries(segment: Segment) {
  const entries: (Entry & { mark?: string })[] = [];
  for (const [i, word] of segment.words.entries()) {
    const latest = segment.end - (segment.words.length - 1 - i) / 1000;
    const wanted = { start: Math.min(word.start, latest - 0.001), end: Math.min(word.end, latest) };
    const span = wholeSpan(wanted, entries.at(-1)?.end ?? segment.start);
    const guess = word.language && canonicalTag(word.language) !== segment.language ? word.language + guessMark : '';
    const mark = clean(tagOn(word.text, segment.wordTags) ?? guess);
    if (span.end <= segment.end) entries.push({ ...span, text: clean(word.text), mark });
  }
  return entries;
}
