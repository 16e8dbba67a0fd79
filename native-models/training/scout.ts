/**
 * Tells whether each text belongs to its speech, with no model to start from. A small head trains briefly on all of
 * them, which is long enough to learn the letters and too short to learn a wrong text by heart.
 */
import { align } from '../decoding/align.ts';
import { joinedRows } from '../graph/rows.ts';
import type { Value } from '../graph/runtime.ts';
import { Head } from '../head.ts';
import { blank } from '../units.ts';
import { framesOf } from './batches.ts';
import { learnModel, type Sentence } from './learn.ts';
import { Random } from './random.ts';
import { scouting } from './recipe.ts';
import { toFloats } from './stored-features.ts';
import type { TrainOptions } from './train.ts';

const decoys = 4;
/** In nats. It keeps one hard letter from condemning a short text. */
const slack = 10;
/** In frames: 2 minutes. Aligning takes memory by the square of the length. */
const longest = 6000;

/** In nats, beyond the likeliest path. Undefined if the labels do not fit. */
function costOf(posteriors: Value, labels: number[]): number | undefined {
  const size = posteriors.shape[1]!;
  const path = align(posteriors, labels);
  if (!path) return undefined;
  let cost = 0;
  for (const [t, index] of path.entries()) {
    const row = posteriors.data.subarray(t * size, (t + 1) * size);
    cost += row.reduce((a, b) => Math.max(a, b)) - row[labels[index] ?? blank]!;
  }
  return cost;
}

/**
 * For each sentence, the cost of its text over that of other text of the same length: near 0 for a good match, and near
 * 1 for none. Hard speech raises both costs alike. Undefined for one that is too long to judge.
 */
export async function mismatches(sentences: Sentence[], options: TrainOptions): Promise<(number | undefined)[]> {
  const plain = sentences.map(({ text, takes }) => ({ text, takes: takes.slice(0, 1) }));
  const recipe = scouting(options.recipe, framesOf(plain.flatMap(({ takes }) => takes[0]!)));
  const { units, weights } = await learnModel(plain, undefined, { ...options, recipe });
  await using head = await Head.load(weights);
  const random = new Random(options.seed);
  const stream = units.labels(plain.map(({ text }) => text).join(' '));
  return await Array.fromAsync(plain, async ({ text, takes: [parts] }) => {
    const labels = units.labels(text);
    if (framesOf(parts!) > longest || labels.length > stream.length / 4) return undefined;
    const posteriors = joinedRows(await Array.fromAsync(parts!, (part) => head.posteriors(toFloats(part.features()))));
    const others = Array.from({ length: decoys }, () => random.below(stream.length - labels.length)).flatMap(
      (from) => costOf(posteriors, stream.slice(from, from + labels.length)) ?? [],
    );
    const own = costOf(posteriors, labels);
    return own === undefined || !others.length
      ? undefined
      : own / (slack + others.reduce((a, b) => a + b) / others.length);
  });
}
