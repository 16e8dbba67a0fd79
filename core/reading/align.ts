/** Times the lines of a text in its recording, and tells where the two differ. */
import { framesPerSecond } from '../../native-models/community-base.ts';
import { align } from '../../native-models/decoding/align.ts';
import type { Ngram } from '../../native-models/decoding/ngram.ts';
import { timedWords } from '../../native-models/decoding/words.ts';
import { type Found, follow } from '../../native-models/reading/follow.ts';
import {
  type Frames,
  frameCount,
  likeliestLetters,
  nat,
  posteriorsIn,
  restCost,
  timeOf,
} from '../../native-models/reading/frames.ts';
import { likelihood, weighVariants } from '../../native-models/reading/variants.ts';
import { space, type Units } from '../../native-models/units.ts';
import type { Span } from '../formats/spans.ts';
import { type Pronunciations, type ScriptWord, wordsOf } from './script.ts';

export interface ReadWord extends ScriptWord, Span {
  /** Its variants are in order of these chances. */
  chances: number[];
  isMisread: boolean;
}

export interface ReadLine {
  /** From 1, among the lines that are not empty. */
  number: number;
  text: string;
  /** None, if the whole line was skipped. */
  words: ReadWord[];
  /** Its words that were not found. */
  skipped: string[];
  span?: Span;
}

/** A long line is followed in pieces of about this many labels. */
const pieceLabels = 80;
/** In frames: how far speech reaches beyond the marks of its first and last letters. */
const [before, after] = [6, 10];
/** In nats: what a word must cost, in all and for each letter, to be taken as misread. */
const [misreadFrom, misreadEach] = [22, 4];
/** In nats for each letter. A piece that costs more was some other sentence. */
const otherFrom = 5;
/** Fewer letters than this between lines are a breath or a hesitation. */
const leastAdded = 6;
const variantTemperature = 1.5;

type Spelled = ScriptWord & { labels: number[][] };

function inPieces(words: Spelled[]): Spelled[][] {
  const total = words.reduce((sum, { labels }) => sum + labels[0]!.length, 0);
  const size = total / Math.ceil(total / pieceLabels);
  let at = 0;
  const pieces = Map.groupBy(words, ({ labels }) => {
    at += labels[0]!.length;
    return Math.floor((at - labels[0]!.length / 2) / size);
  });
  return [...pieces.values()];
}

function readPiece(words: Spelled[], { from, to }: Found, frames: Frames, units: Units, ngram?: Ngram): ReadWord[] {
  const chances = weighVariants(
    posteriorsIn(frames, from, to, variantTemperature),
    words.map(({ labels }) => labels),
    ngram,
  );
  const orders = chances.map((own) => [...own.keys()].sort((a, b) => own[b]! - own[a]!));
  const chosen = words.map(({ labels }, i) => labels[orders[i]![0]!]!);
  const labels = chosen.flatMap((own, i) => (i ? [space, ...own] : own));
  const owners = chosen.flatMap((own, i) => Array<number>(own.length + Math.sign(i)).fill(i));
  const posteriors = posteriorsIn(frames, from, to);
  const [timed, costs] = [timedWords(posteriors, labels, units), words.map(() => 0)];
  let owner = 0;
  for (const [t, index] of align(posteriors, labels)?.entries() ?? []) {
    const label = labels[index] ?? space;
    owner = owners[index] ?? owner;
    costs[owner]! +=
      (label === space ? restCost(frames, from + t) : frames.costs[(from + t) * frames.labels + label]!) / nat;
  }
  return words.map(({ written, variants }, i) => {
    const share = (to - from) / words.length / framesPerSecond;
    const { start, end } = timed[i] ?? { start: i * share, end: (i + 1) * share };
    return {
      written,
      variants: orders[i]!.map((own) => variants[own]!),
      chances: orders[i]!.map((own) => chances[i]![own]!),
      start: timeOf(frames, from + start * framesPerSecond),
      end: timeOf(frames, from + end * framesPerSecond, 'end'),
      isMisread: costs[i]! > Math.max(misreadFrom, misreadEach * chosen[i]!.length),
    };
  });
}

export interface AlignOptions {
  /** Turns a written word into what the model writes. */
  form(word: string): string;
  pronunciations?: Pronunciations;
  /** It decides between pronunciations where the sound leaves doubt. */
  ngram?: Ngram;
}

/** Words and characters that the model cannot write are passed over. */
export function alignLines(
  texts: string[],
  frames: Frames,
  units: Units,
  { form, pronunciations, ngram }: AlignOptions,
) {
  const lines = texts.map((text, i): ReadLine => ({ number: i + 1, text, words: [], skipped: [] }));
  const pieces = lines.flatMap((line) => {
    const words = wordsOf(line.text, form, pronunciations).flatMap(({ written, variants: all }) => {
      const spelled = (text: string) =>
        units
          .labels(text)
          .filter((label) => label !== space)
          .slice(0, 10 * pieceLabels);
      const variants = all.filter((own) => spelled(own).length);
      return variants.length ? { written, variants, labels: variants.map(spelled) } : [];
    });
    return inPieces(words).map((own) => ({ line, words: own }));
  });
  const spellings = pieces.map(({ words }) => words.flatMap(({ labels }) => labels[0]!));
  const found = follow(spellings, frames).map((own, i) =>
    own && likelihood(posteriorsIn(frames, own.from, own.to), spellings[i]!) > -otherFrom * spellings[i]!.length
      ? own
      : undefined,
  );

  const { at: heard } = likeliestLetters(frames);
  const marks = pieces.flatMap((piece, i): (Found & { piece?: typeof piece })[] =>
    found[i] ? [{ ...found[i], piece }] : [],
  );
  let next = 0;
  // Whatever is heard between the pieces bounds them too.
  const all = [...marks, undefined].flatMap((mark, i) => {
    const between = [];
    for (; heard[next]! < (mark?.from ?? Infinity); next++)
      if (heard[next]! >= (marks[i - 1]?.to ?? 0)) between.push(heard[next]!);
    return [
      ...(between.length >= leastAdded ? [{ from: between[0]!, to: between.at(-1)! + 1 }] : []),
      ...(mark ? [mark] : []),
    ] as typeof marks;
  });
  const added: Span[] = [];
  for (const [i, { from, to, piece }] of all.entries()) {
    const run = (frame: number) => frames.runs.findLastIndex(([first]) => first <= frame);
    const [earliest, latest] = [frames.runs[run(from)]![0], frames.runs[run(to - 1) + 1]?.[0] ?? frameCount(frames)];
    const wide = {
      from: Math.max(earliest, from - before, Math.round(((all[i - 1]?.to ?? -Infinity) + from) / 2)),
      to: Math.min(latest, to + after, Math.round((to + (all[i + 1]?.from ?? Infinity)) / 2)),
    };
    const span = { start: timeOf(frames, wide.from), end: timeOf(frames, wide.to, 'end') };
    if (!piece) added.push(span);
    else {
      piece.line.words.push(...readPiece(piece.words, wide, frames, units, ngram));
      piece.line.span = { ...span, start: piece.line.span?.start ?? span.start };
    }
  }
  for (const [i, { line, words }] of pieces.entries())
    if (!found[i]) line.skipped.push(...words.map(({ written }) => written));
  return { lines, added };
}
