/** Smooths evidence for another language, frame by frame, into stretches. */
import type { Value } from '../graph/runtime.ts';
import { blank } from '../units.ts';

export interface Stretch {
  /** In frames. */
  from: number;
  to: number;
  isOther: boolean;
}

/** The evidence that a switch must earn, and that beginning in another language must. A clear second gives about 10. */
const costs = { wary: [24, 16], ready: [10, 5] } as const;
/** In frames. */
const [shortestPause, shortestPiece] = [15, 25];

/** The best path through two states, by Viterbi's algorithm. */
export function stretchesOf(evidence: Float32Array, stance: keyof typeof costs): Stretch[] {
  const [switchCost, startCost] = costs[stance];
  const switched = new Uint8Array(2 * evidence.length);
  let [own, other]: [number, number] = [0, -startCost];
  for (const [t, weight] of evidence.entries()) {
    switched[2 * t] = +(other - switchCost > own);
    switched[2 * t + 1] = +(own - switchCost > other);
    [own, other] = [Math.max(own, other - switchCost), Math.max(other, own - switchCost) + weight];
  }
  const stretches: Stretch[] = [];
  for (let t = evidence.length - 1, to = evidence.length, isOther = other > own; t >= 0; t--) {
    if (t && !switched[2 * t + +isOther]) continue;
    stretches.push({ from: t, to, isOther });
    [to, isOther] = [t, !isOther];
  }
  return stretches.reverse();
}

/** The frames at which the language may change: each pause, and each switch that is not at one. */
export function cutsOf({ data, shape: [frames = 0, labels = 0] }: Value, stretches: Stretch[]): number[] {
  const pauses: number[] = [];
  for (let t = 0, spokenAt = 0; t < frames; t++) {
    if (data[t * labels + blank]! > Math.log(0.5)) continue;
    if (spokenAt && t - spokenAt > shortestPause) pauses.push((spokenAt + t) >> 1);
    spokenAt = t;
  }
  const cuts = [0, frames];
  for (const at of [...pauses, ...stretches.map(({ from }) => from)]) {
    if (cuts.every((cut) => Math.abs(cut - at) >= shortestPiece)) cuts.push(at);
  }
  return cuts.slice(2).sort((a, b) => a - b);
}
