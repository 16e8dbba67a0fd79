import type { HeadShape } from '../head.ts';

export interface Recipe {
  head: HeadShape;
  /** The audio is heard at each of these speeds, which also shifts the voice. The first is 1. */
  speeds: number[];
  /** Passes over the audio at every speed. */
  epochs: number;
  batchFrames: number;
  rate: number;
  weightDecay: number;
  dropout: number;
  /** The share of feature channels that each utterance loses. */
  channelDropout: number;
  /** For a spectrum of this many bins: each utterance loses two bands, of up to `widest`. */
  bands?: { bins: number; widest: number };
  /** The share of frames masked, in runs of up to `longestMask`. */
  timeMask: number;
  longestMask: number;
  /** How far an utterance may be stretched or squeezed. */
  stretch: number;
  /** Up to this share of each utterance's features is taken from other speech in its batch. */
  mix: number;
}

/** One recipe for every language. Only the amount of speech changes it, and a base narrower than the head. */
export function recipeFor(seconds: number, features: number): Recipe {
  const hours = seconds / 3600;
  const speeds = hours < 1.5 ? [1, 0.9, 1.1] : [1];
  const passes = Math.min(72, Math.max(8, 39 * hours ** -0.35));
  const width = Math.min(256, features);
  return {
    head: { width, hidden: 2 * width, blocks: 8, kernel: 13 },
    speeds,
    epochs: Math.round(passes / speeds.length),
    batchFrames: Math.round(Math.min(3000, 2000 * hours ** 0.27)),
    rate: 0.003,
    weightDecay: 0.05,
    dropout: 0.2,
    channelDropout: 0.3,
    timeMask: 0.2,
    longestMask: 5,
    stretch: 0.25,
    mix: 0.35,
  };
}

/** For going on from a model that already knows most of the material. */
export function shortened(recipe: Recipe): Recipe {
  return { ...recipe, epochs: Math.max(1, Math.round(recipe.epochs / 6)), rate: recipe.rate * 0.25 };
}

/** How many layers above the cut deep learning takes in. */
export const deepReach = 10;

/** For a deep head, on a front of `bins`. A batch is heard as one utterance. */
export function deepened(recipe: Recipe, bins: number): Recipe {
  const epochs = Math.max(1, Math.round(recipe.epochs / 2));
  const bands = { bins, widest: Math.round(bins / 5) };
  return { ...recipe, epochs, bands, batchFrames: 200, rate: 0.00015, channelDropout: 0, stretch: 0.1, mix: 0 };
}

/** For the data check: a small head, shown up to 5 hours of speech. With more passes it learns wrong texts by heart. */
export function scouting(recipe: Recipe, frames: number): Recipe {
  const { width, hidden, blocks, kernel } = recipe.head;
  const passes = Math.min(8, 900_000 / frames);
  return {
    ...recipe,
    head: { width: Math.min(width, 96), hidden: Math.min(hidden, 192), blocks: Math.min(blocks, 3), kernel },
    speeds: [1],
    epochs: Math.max(1, Math.round(passes)),
    batchFrames: Math.min(recipe.batchFrames, 1000),
    rate: Math.max(recipe.rate, 0.005),
    mix: 0.1,
  };
}
