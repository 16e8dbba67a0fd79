/** What the simpler formats hold: lines of speech, with or without times. */
import { Problem } from '../problem.ts';
import type { Segment } from '../transcript.ts';
import type { Annotation, ElanDocument, Tier } from './elan/document.ts';
import { type Entry, layOut } from './elan/layout.ts';
import { milliseconds, type Span } from './spans.ts';

export type Line = Partial<Omit<Segment, 'words'>> & { text: string };

/** In seconds: ELAN's own limit. */
const latest = 2 ** 32 / 1000;
const [mostSpeakers, mostAtOnce] = [500, 100];

export function checkTimes(name: string, { start, end, text }: Line): void {
  if (start! >= 0 && end! >= start! && end! < latest) return;
  throw new Problem(`${name}: the times of "${text.slice(0, 40)}" are missing, backwards, or not like 61.5 or 1:01.5`);
}

/** Each line that is said at one moment needs a tier of its own. */
export function checkOverlaps(name: string, spans: Span[]): void {
  const starts = Float64Array.from(spans, ({ start }) => milliseconds(start)).sort();
  const ends = Float64Array.from(spans, ({ start, end }) =>
    Math.max(milliseconds(start) + 1, milliseconds(end)),
  ).sort();
  const crowded = starts.find((start, i) => i >= mostAtOnce && ends[i - mostAtOnce]! > start);
  if (crowded === undefined) return;
  throw new Problem(`${name}: over ${mostAtOnce} lines overlap at ${crowded / 1000} s. Check their times`);
}

/** Only so that tagged words have a place on the tier of words. */
function evenWords({ start, end, text, wordTags }: Omit<Segment, 'words'>) {
  const words = wordTags?.length ? text.split(/\s+/) : [];
  const time = (i: number) => start + ((end - start) * i) / words.length;
  return words.map((word, i) => ({ start: time(i), end: time(i + 1), text: word, language: null, confidence: 1 }));
}

export function documentOf(name: string, lines: Line[]): ElanDocument {
  const untimed = lines.every(({ start }) => start === undefined);
  const segments = lines.map((line, i) => {
    const segment = { speaker: null, language: null, ...line, ...(untimed && { start: i, end: i + 1 }) } as Segment;
    checkTimes(name, segment);
    return { ...segment, words: evenWords(segment) };
  });
  if (new Set(segments.map(({ speaker }) => speaker)).size > mostSpeakers) {
    throw new Problem(`${name}: over ${mostSpeakers} speakers are too many to read`);
  }
  checkOverlaps(name, segments);
  const [tiers, known] = [new Map<string, Tier>(), new Map<Entry, Annotation>()];
  for (const { annotations: entries, parent: above, ...about } of layOut(segments).tiers) {
    const annotations = entries.map((entry) => {
      const { start, end, text } = entry;
      const of = entry.parent && known.get(entry.parent);
      return known.set(entry, { id: `a${known.size}`, start, end, text, of, anchor: of }).get(entry)!;
    });
    const parent = tiers.get(above ?? '');
    const tier = { ...about, parent, hasVocabulary: false, children: [], annotations };
    parent?.children.push(tier);
    tiers.set(tier.id, tier);
  }
  const estimated = new Set(untimed ? known.values() : []);
  return { name, media: [], properties: new Map(), tiers: [...tiers.values()], estimated, untimed };
}

/** From `1:02:03.5`, `02:03,5` or `123.5`. NaN if it is none of them. */
export function secondsIn(text: string): number {
  if (!/^(\d+:){0,2}\d+([.,]\d+)?(e[-+]?\d+)?$/i.test(text.trim())) return Number.NaN;
  return text
    .replace(',', '.')
    .split(':')
    .reduce((sum, part) => 60 * sum + Number(part), 0);
}
