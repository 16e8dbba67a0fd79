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
  /** The share of frames masked, in runs of up to `longestMask`. */
  timeMask: number;
  longestMask: number;
  /** How far an utterance may be stretched or squeezed. */
  stretch: number;
  /** Up to this share of each utterance's features is taken from other speech in its batch. */
  mix: number;
}

/** One recipe for every language. Only the amount of speech changes it. */
export function recipeFor(seconds: number): Recipe {
  const hours = seconds / 3600;
  const speeds = hours < 1.5 ? [1, 0.9, 1.1] : [1];
  const passes = Math.min(72, Math.max(8, 39 * hours ** -0.35));
  return {
    head: { width: 256, hidden: 512, blocks: 8, kernel: 13 },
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
