/** Writes a transcript as EAF 3.0. */
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { mimeType } from '../../audio/file-types.ts';
import { tagOn } from '../../text/word-tags.ts';
import type { Segment } from '../../transcript.ts';
import { canonicalTag } from '../language.ts';
import { byTime, milliseconds, type Span } from '../spans.ts';
import { element, xmlSafe } from '../xml.ts';
import { digestOfTiers, draftProperties, originProperty } from './draft-marks.ts';
import { guessMark } from './language-tiers.ts';

export interface MediaPlace {
  audioPath?: string;
  /** Where the ELAN file will be saved; the current folder if not given. */
  outputFolder?: string;
  /** The audio will travel beside the ELAN file, so no link should reveal this machine's folders. */
  portable?: boolean;
}

const constraints = {
  transcription: null,
  translation: 'Symbolic_Association',
  words: 'Included_In',
  language: 'Symbolic_Association',
};
const descriptions = {
  Symbolic_Association: '1-1 association with a parent annotation',
  Included_In: "Time alignable annotations within the parent annotation's time interval, gaps are allowed",
};

interface Entry extends Span {
  text: string;
  /** What a translation or a language is of. */
  parent?: Entry;
}

interface OutputTier {
  id: string;
  type: keyof typeof constraints;
  parent?: string;
  participant: string | null;
  language: string | null;
  annotations: Entry[];
}

export function writeElan(segments: Segment[], place: MediaPlace): string {
  const rows = arrange(segments.map(representable).sort(byTime));
  const tiers = tiersFor(rows);
  const entries = tiers.flatMap((tier) => tier.annotations);
  const ids = new Map(entries.map((entry, i) => [entry, `a${i + 1}`]));
  const slots = entries
    .filter((entry) => !entry.parent)
    .flatMap((entry) => (['start', 'end'] as const).map((edge) => ({ key: ids.get(entry) + edge, time: entry[edge] })))
    .sort((a, b) => a.time - b.time);
  const slotIds = new Map(slots.map(({ key }, i) => [key, `ts${i + 1}`]));

  function annotation(entry: Entry): string[] {
    const id = ids.get(entry)!;
    const value = element('ANNOTATION_VALUE', {}, entry.text);
    const times = { TIME_SLOT_REF1: slotIds.get(`${id}start`), TIME_SLOT_REF2: slotIds.get(`${id}end`) };
    const inner = entry.parent
      ? element('REF_ANNOTATION', { ANNOTATION_ID: id, ANNOTATION_REF: ids.get(entry.parent) }, value)
      : element('ALIGNABLE_ANNOTATION', { ANNOTATION_ID: id, ...times }, value);
    return element('ANNOTATION', {}, inner);
  }

  const properties = [
    ['lastUsedAnnotationId', String(entries.length)],
    [originProperty, digestOfTiers(tiers)],
    ...draftProperties(rows),
  ];
  const languages = new Set(tiers.flatMap((tier) => tier.language ?? []));
  const body = [
    element('HEADER', { MEDIA_FILE: '', TIME_UNITS: 'milliseconds' }, [
      ...mediaDescriptor(place),
      ...properties.flatMap(([NAME, value]) => element('PROPERTY', { NAME }, value)),
    ]),
    element(
      'TIME_ORDER',
      {},
      slots.flatMap(({ key, time }) =>
        element('TIME_SLOT', { TIME_SLOT_ID: slotIds.get(key), TIME_VALUE: milliseconds(time) }),
      ),
    ),
    ...tiers.map(({ id, type, parent, participant, language, annotations }) =>
      element(
        'TIER',
        { LANG_REF: language, LINGUISTIC_TYPE_REF: type, PARENT_REF: parent, PARTICIPANT: participant, TIER_ID: id },
        annotations.flatMap(annotation),
      ),
    ),
    ...Object.entries(constraints).map(([type, constraint]) =>
      element('LINGUISTIC_TYPE', {
        CONSTRAINTS: constraint,
        GRAPHIC_REFERENCES: 'false',
        LINGUISTIC_TYPE_ID: type,
        TIME_ALIGNABLE: String(constraint !== 'Symbolic_Association'),
      }),
    ),
    ...[...languages].map((tag) => element('LANGUAGE', { LANG_ID: tag, LANG_LABEL: tag })),
    ...Object.entries(descriptions).map(([STEREOTYPE, DESCRIPTION]) =>
      element('CONSTRAINT', { DESCRIPTION, STEREOTYPE }),
    ),
  ];
  const root = {
    AUTHOR: '',
    DATE: new Date().toISOString().replace(/\.\d+/, ''),
    FORMAT: '3.0',
    VERSION: '3.0',
    'xmlns:xsi': 'http://www.w3.org/2001/XMLSchema-instance',
    'xsi:noNamespaceSchemaLocation': 'http://www.mpi.nl/tools/elan/EAFv3.0.xsd',
  };
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element('ANNOTATION_DOCUMENT', root, body.flat()).join('\n')}\n`;
}

function mediaDescriptor({ audioPath, outputFolder = '.', portable }: MediaPlace): string[] {
  if (audioPath === undefined) return [];
  const path = relative(outputFolder, audioPath);
  const encoded = path.toWellFormed().split(sep).map(encodeURIComponent).join('/');
  return element('MEDIA_DESCRIPTOR', {
    MEDIA_URL: portable ? `file:///${encoded}` : pathToFileURL(resolve(audioPath)).href,
    MIME_TYPE: mimeType(audioPath),
    // On Windows there is no relative path to another drive.
    RELATIVE_MEDIA_URL: isAbsolute(path) ? null : encoded.replace(/^(?!\.\.\/)/, './'),
  });
}

const clean = (text: string) => xmlSafe(text).trim();

/** Whole milliseconds, and at least one: ELAN has no annotations without length. */
function wholeSpan(span: Span, earliest = 0): Span {
  const start = Math.max(milliseconds(earliest), milliseconds(span.start));
  return { start: start / 1000, end: Math.max(start + 1, milliseconds(span.end)) / 1000 };
}

/** The segment as it will read back. */
function representable(segment: Segment): Segment {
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
function wordEntries(segment: Segment) {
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
