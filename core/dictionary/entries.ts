/** The words of the checked transcripts, each with its count, its clips and its examples. */
import { spokenForm } from '../../native-models/units.ts';
import { length } from '../formats/spans.ts';
import { hearableIds } from '../guardianship/protocols.ts';
import { type StoryLine, type StoryWord, storyReader } from '../lessons/story.ts';
import type { Project } from '../project/project.ts';
import { listRecordings, type Recording } from '../project/recordings.ts';
import { type Meaning, meaningsIn } from './meanings.ts';

export interface Entry {
  word: string;
  count: number;
  meanings: Meaning[];
  /** Those that have it. */
  lines: StoryLine[];
}

/** In seconds, on either side of a word. */
const margin = 0.03;
/** Lines looked through for a word's clips, for each speaker. */
const mostLooked = 12;

export function hearableIn({ vault }: Project): Recording[] {
  const hearable = hearableIds(vault);
  return listRecordings(vault).filter(({ id }) => hearable.has(id));
}

export function alphabetical<T extends { word: string }>(entries: T[]): T[] {
  const { compare } = new Intl.Collator('und');
  return entries.sort((a, b) => compare(a.word, b.word));
}

/** In alphabetical order. */
export function entriesOf(project: Project, recordings: Recording[]): Entry[] {
  const [entries, meanings] = [new Map<string, Entry>(), meaningsIn(project)];
  for (const line of recordings.flatMap(storyReader(project)).filter(({ isOwn }) => isOwn)) {
    for (const word of spokenForm(line.text).split(' ')) {
      const entry =
        entries.get(word) ??
        entries.set(word, { word, count: 0, meanings: meanings.get(word) ?? [], lines: [] }).get(word)!;
      entry.count++;
      if (entry.lines.at(-1) !== line) entry.lines.push(line);
    }
  }
  return alphabetical([...entries.values()]);
}

export function wordClip({ id, recordingId, speaker, start, end }: StoryLine, word: StoryWord) {
  return {
    id,
    recordingId,
    speaker,
    text: word.spoken,
    start: Math.max(start, word.start - margin),
    end: Math.min(end, word.end + margin),
  };
}

/** One from each group in turn. */
const dealt = <T>(groups: T[][], most: number) =>
  Array.from({ length: most }, (_, round) => groups.flatMap((group) => group[round] ?? []))
    .flat()
    .slice(0, most);

/** By as many speakers as there are. Each speaker's slowest saying comes first, since it is the clearest. */
export function clipsOf({ word, lines }: Pick<Entry, 'word' | 'lines'>, most: number) {
  const bySpeaker = [...Map.groupBy(lines, ({ speaker }) => speaker).values()].slice(0, 2 * most).map((own) =>
    own
      .slice(0, Math.max(most, mostLooked))
      .flatMap((line) =>
        line.words().flatMap((found) => (found.isTimed && found.spoken === word ? wordClip(line, found) : [])),
      )
      .sort((a, b) => Math.min(1.2, length(b)) - Math.min(1.2, length(a))),
  );
  return dealt(bySpeaker, most);
}

/** Short ones with a translation come first. */
export function examplesOf({ lines }: Pick<Entry, 'lines'>, most: number): StoryLine[] {
  const cost = (line: StoryLine) => Math.abs(length(line) - 3) + (line.translations.length ? 0 : 8);
  return [...new Map(lines.map((line) => [line.text, line])).values()].sort((a, b) => cost(a) - cost(b)).slice(0, most);
}
