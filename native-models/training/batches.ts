/** Chooses each step's utterances and lays them end to end, augmented, as one sequence. */
import { frameBlock } from '../graph/layers.ts';
import type { Feeds } from '../graph/runtime.ts';
import { type HeadWeights, margin } from '../head.ts';
import { framesNeeded, type Target } from './ctc.ts';
import { spelling } from './objectives.ts';
import type { Random } from './random.ts';
import type { Recipe } from './recipe.ts';
import type { StoredFeatures } from './stored-features.ts';

export interface Part {
  frames: number;
  features(): StoredFeatures;
}

export interface Example extends Part {
  labels: number[];
}

export const framesOf = (some: { frames: number }[]) => some.reduce((sum, { frames }) => sum + frames, 0);

/** One pass over the examples. Lengths in a batch are alike, which keeps the CTC lattice small. */
export function epochBatches(examples: Example[], batchFrames: number, random: Random): Example[][] {
  const keyed = examples.map((example) => ({ example, key: example.frames * random.between(0.6, 1.4) }));
  const batches: Example[][] = [[]];
  let room = batchFrames;
  for (const { example } of keyed.sort((a, b) => a.key - b.key)) {
    if (room < example.frames / 2 && batches.at(-1)!.length) {
      batches.push([]);
      room = batchFrames;
    }
    batches.at(-1)!.push(example);
    room -= example.frames;
  }
  return random.shuffled(batches);
}

let buffer = new Float32Array(0); // reused, since a fresh one costs more in page faults than filling it does

export function batchFeeds(
  examples: Example[],
  weights: HeadWeights,
  recipe: Recipe,
  random: Random,
  objective = spelling,
) {
  const width = weights.mean.length;
  let end = margin;
  const targets = examples.map(({ frames: original, labels }): Target => {
    const stretched = Math.round(original * random.between(1 - recipe.stretch, 1 + recipe.stretch));
    const target = { start: end, frames: Math.max(stretched, framesNeeded(labels)), labels };
    end += target.frames + 2 * margin;
    return target;
  });
  const frames = Math.ceil((end - margin) / frameBlock) * frameBlock;
  if (buffer.length < frames * width) buffer = new Float32Array(frames * width);
  const data = buffer.subarray(0, frames * width).fill(0);

  const places = targets.map((target) => data.subarray(target.start * width, (target.start + target.frames) * width));
  for (const [i, place] of places.entries()) augment(examples[i]!.features(), place, weights, recipe, random);
  for (const place of places) {
    const share = random.between(0, recipe.mix);
    const other = data.subarray(random.below(frames - place.length / width) * width);
    for (let i = 0; i < place.length; i++) place[i]! += share * (other[i]! - place[i]!);
  }
  const feeds: Feeds = {
    features: { data, shape: [frames, width] },
    ...objective.feeds(targets, frames, weights.parameters.get('output.bias')!.data.length),
  };
  return { feeds, frames, labels: targets.reduce((sum, target) => sum + target.labels.length, 0) };
}

/** Standardises, stretches to fit `out`, and leaves some channels and some runs of frames at zero. */
function augment(features: StoredFeatures, out: Float32Array, weights: HeadWeights, recipe: Recipe, random: Random) {
  const { width, levels } = features;
  const [gain, offset] = [new Float32Array(width), new Float32Array(width)];
  for (let c = 0; c < width; c++) {
    if (random.next() < recipe.channelDropout) continue;
    const scale = 1 / (weights.deviation[c]! * (1 - recipe.channelDropout));
    gain[c] = features.step[c]! * scale;
    offset[c] = (features.floor[c]! - weights.mean[c]!) * scale;
  }
  for (let band = 0; recipe.bands && band < 2; band++) {
    const { bins, widest } = recipe.bands;
    const lost = random.below(widest + 1);
    for (let from = random.below(bins - lost + 1); from < width; from += bins) {
      for (const values of [gain, offset]) values.fill(0, from, from + lost);
    }
  }
  const frames = out.length / width;
  const maskChance = -Math.log(1 - recipe.timeMask) / ((1 + recipe.longestMask) / 2);
  for (let t = 0, maskedUntil = 0; t < frames; t++) {
    if (random.next() < maskChance) maskedUntil = Math.max(maskedUntil, t + 1 + random.below(recipe.longestMask));
    if (t < maskedUntil) continue;
    const from = Math.floor(((t + 0.5) * features.frames) / frames) * width;
    for (let c = 0, to = t * width; c < width; c++) out[to + c] = levels[from + c]! * gain[c]! + offset[c]!;
  }
}
