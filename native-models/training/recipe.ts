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
