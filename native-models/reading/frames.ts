/** A whole recording's posteriors, small enough to hold and to keep: about 7 MB an hour. */
import { framesPerSecond } from '../community-base.ts';
import { soften } from '../decoding/soften.ts';
import type { Value } from '../graph/runtime.ts';
import { blank, space } from '../units.ts';

/** Steps to a nat. */
export const nat = 10;

export interface Frames {
  /** [frames, labels]: how far each label falls short of the likeliest. */
  costs: Uint8Array;
  labels: number;
  /** Each utterance's first frame and its time. The silence between them has no frames. */
  runs: [frame: number, seconds: number][];
}

export const frameCount = ({ costs, labels }: Frames) => costs.length / labels;

export function toCosts({ data, shape: [frames = 0, labels = 0] }: Value): Uint8Array {
  const costs = new Uint8Array(data.length);
  for (let t = 0; t < frames; t++) {
    const row = data.subarray(t * labels, (t + 1) * labels);
    const best = row.reduce((a, b) => Math.max(a, b));
    for (let label = 0; label < labels; label++)
      costs[t * labels + label] = Math.min(255, Math.ceil(nat * (best - row[label]!)));
  }
  return costs;
}

/** Log-probabilities again. */
export function posteriorsIn({ costs, labels }: Frames, from: number, to: number, temperature = 1): Value {
  const data = Float32Array.from(costs.subarray(from * labels, to * labels), (cost) => -cost / nat);
  return soften({ data, shape: [to - from, labels] }, temperature);
}

/** Of writing no letter at this frame. */
export const restCost = ({ costs, labels }: Frames, t: number) =>
  Math.min(costs[t * labels + blank]!, costs[t * labels + space]!);

/** `frame` may be a fraction. Where two utterances meet, an end belongs to the first. */
export function timeOf({ runs }: Frames, frame: number, edge: 'start' | 'end' = 'start'): number {
  let [low, high] = [0, runs.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (runs[middle]![0] < frame || (runs[middle]![0] === frame && edge === 'start')) low = middle;
    else high = middle;
  }
  return runs[low]![1] + (frame - runs[low]![0]) / framesPerSecond;
}

/** The likeliest letters, without spaces, each with its first frame. */
export function likeliestLetters(frames: Frames): { labels: number[]; at: number[] } {
  const heard = { labels: [] as number[], at: [] as number[] };
  for (let t = 0, last = blank; t < frameCount(frames); t++) {
    const label = frames.costs.subarray(t * frames.labels, (t + 1) * frames.labels).indexOf(0);
    if (label !== last && label > space) heard.at[heard.labels.push(label) - 1] = t;
    last = label;
  }
  return heard;
}
