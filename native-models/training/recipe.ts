import type { HeadShape } from '../head.ts';

export interface Recipe {
  head: HeadShape;
  /** Frames in a step, before each utterance is doubled. */
  batchFrames: number;
  epochs: number;
  rate: number;
  weightDecay: number;
  dropout: number;
  channelDropout: number;
  timeMask: number;
  longestMask: number;
  stretch: number;
  /** How strongly two differently masked copies of an utterance must agree (CR-CTC). */
  consistency: number;
}

export function recipeFor(seconds: number): Recipe {
  return {
    head: { width: 256, hidden: 512, blocks: 8, kernel: 13 },
    batchFrames: 1000,
    epochs: 10,
    rate: 0.005,
    weightDecay: 0.05,
    dropout: 0.2,
    channelDropout: 0.3,
    timeMask: 0.35,
    longestMask: 7,
    stretch: 0.15,
    consistency: 0.2,
  };
}

/** For going on from a model that already knows most of the material. */
export function shortened(recipe: Recipe): Recipe {
  return { ...recipe, epochs: Math.max(1, Math.round(recipe.epochs / 6)), rate: recipe.rate * 0.3 };
}
