/** What a head can be trained to do. */
import type { Feeds } from '../graph/runtime.ts';
import { any, input, type Tensor } from '../graph/tensor.ts';
import { ctcFeeds, ctcLoss, type Target } from './ctc.ts';

export interface Objective {
  /** From [frames, labels] log-probabilities, summed over the batch's labels. */
  loss(logProbabilities: Tensor): Tensor;
  feeds(targets: Target[], frames: number, labels: number): Feeds;
}

/** To spell each example's labels. */
export const spelling: Objective = { loss: ctcLoss, feeds: ctcFeeds };

/** To give each example's one label at every frame. */
export const classifying: Objective = {
  loss: (logProbabilities) =>
    logProbabilities
      .mul(input('classes', [any, logProbabilities.width]))
      .sum()
      .mul(-1),
  feeds(targets, frames, labels) {
    const data = new Float32Array(frames * labels);
    for (const target of targets) {
      for (let t = 0; t < target.frames; t++) data[(target.start + t) * labels + target.labels[0]!] = 1 / target.frames;
    }
    return { classes: { data, shape: [frames, labels] } };
  },
};
