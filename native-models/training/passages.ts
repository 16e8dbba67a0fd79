/** A long segment is heard in parts, and nobody has said which of its text falls where. This cuts it into examples. */
import { space } from '../units.ts';
import { type Example, framesOf, type Part } from './batches.ts';
import { framesNeeded } from './ctc.ts';
import { decipher, placeText } from './decipher.ts';
import type { Saying } from './letter-lattice.ts';
import { Random } from './random.ts';
import { sortSounds } from './sounds.ts';

export interface Passage {
  labels: number[];
  /** Its parts, at each speed. */
  takes: Part[][];
}

interface Cutting {
  seed: number;
  signal?: AbortSignal;
  mostFrames?: number;
  /** What the examples hold in place of a part, frame for frame. */
  shown?(part: Part): Part;
}

const framesPerTick = 2;
/** Sounds are matched to labels on this many frames of the shortest passages: 12 minutes. */
const decipherFrames = 36_000;
/** In ticks. */
const [shortestPause, shortestExample] = [5, 60];

/**
 * Each passage's examples, at all speeds. Any whose text could not be said in its time, or that no pause brings
 * under `mostFrames`, is left out.
 */
export async function examplesOf(
  passages: Passage[],
  labelCount: number,
  { seed, signal, mostFrames = Infinity, shown = (part) => part }: Cutting,
): Promise<Example[][]> {
  const isLong = (parts: Part[]) => parts.length > 1 || parts[0]!.frames > mostFrames;
  const longTakes = passages.flatMap(({ takes }) => takes.filter(isLong));
  const place = longTakes.length ? await textPlacer(passages, longTakes, labelCount, seed, signal) : undefined;
  return passages.map(({ labels, takes }) =>
    takes
      .flatMap((parts) =>
        isLong(parts) ? cutAtPauses(parts.map(shown), place!(labels, parts)) : { ...shown(parts[0]!), labels },
      )
      .filter(({ labels, frames }) => labels.length && framesNeeded(labels) <= frames && frames <= mostFrames),
  );
}

async function textPlacer(passages: Passage[], takes: Part[][], labels: number, seed: number, signal?: AbortSignal) {
  let frames = 0;
  const studied = passages
    .map(({ labels, takes: [parts] }) => ({ labels, parts: parts! }))
    .sort((a, b) => framesOf(a.parts) - framesOf(b.parts))
    .filter(({ parts }) => {
      frames += framesOf(parts);
      return frames - framesOf(parts) < decipherFrames;
    });
  const heard = studied.flatMap(({ parts }) => parts);
  const random = new Random(seed);
  const kinds = await sortSounds(heard, [...new Set([...heard, ...takes.flat()])], random);
  const sayingOf = (text: number[], parts: Part[]): Saying => ({
    labels: [space, ...text, space],
    sounds: Uint8Array.from(parts.flatMap((part) => [...kinds.get(part)!].filter((_, t) => t % framesPerTick === 0))),
  });
  const sayings = studied.map(({ labels: text, parts }) => sayingOf(text, parts));
  const odds = decipher(sayings, labels, random, signal);
  return (text: number[], parts: Part[]) => {
    const saying = sayingOf(text, parts);
    return { labels: saying.labels, positions: placeText(saying, odds).map(Math.round) };
  };
}

function cutAtPauses(parts: Part[], { labels, positions }: { labels: number[]; positions: Float32Array }): Example[] {
  const examples: Example[] = [];
  let [first, said] = [0, 0];
  for (const part of parts) {
    const ticks = Math.ceil(part.frames / framesPerTick);
    const at = (tick: number) => positions[first + tick] ?? labels.length;
    const isPause = (tick: number) =>
      labels[at(tick)] === space && at(tick - (shortestPause >> 1)) === at(tick + (shortestPause >> 1));
    for (let from = 0, to = 1; to <= ticks; to++) {
      if (to < ticks && (Math.min(to - from, ticks - to) < shortestExample || !isPause(to))) continue;
      // A part ends at its quietest point, which is most likely between words.
      const upTo = [0, -1, 1, -2, 2].map((step) => at(to) + step).find((i) => labels[i] === space) ?? at(to);
      const own = labels.slice(said, upTo);
      examples.push({
        ...slice(part, from * framesPerTick, Math.min(part.frames, to * framesPerTick)),
        labels: own.slice(own[0] === space ? 1 : 0, own.at(-1) === space ? -1 : undefined),
      });
      [from, said] = [to, Math.max(said, upTo)];
    }
    first += ticks;
  }
  return examples;
}

function slice(part: Part, from: number, to: number): Part {
  return {
    frames: to - from,
    features() {
      const whole = part.features();
      return { ...whole, frames: to - from, levels: whole.levels.subarray(from * whole.width, to * whole.width) };
    },
  };
}
