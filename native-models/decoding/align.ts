import type { Value } from '../graph/runtime.ts';
import { blank } from '../units.ts';

export interface Band {
  /** The index of the label expected at a frame. It never falls. */
  centre(frame: number): number;
  /** How many labels either side of it are considered. */
  reach: number;
}

/** Forced alignment: for each frame the index of the label it spells, or −1 for a blank. Undefined if no path fits. */
export function align({ data, shape: [frames = 0, size = 0] }: Value, labels: number[], band?: Band) {
  const states = 2 * labels.length + 1;
  const width = Math.min(states, band ? 4 * band.reach + 1 : states);
  const first = (t: number) =>
    Math.max(0, Math.min(states - width, band ? 2 * (Math.round(band.centre(t)) - band.reach) : 0));
  const spelled = Int32Array.from({ length: states }, (_, state) => (state % 2 ? labels[state >> 1]! : blank));
  const cameFrom = new Uint8Array(frames * width); // how many states back
  const scores = new Float64Array(states + 2).fill(-Infinity); // offset by 2, so that looking back needs no test
  scores[2] = 0;
  for (let t = 0; t < frames; t++) {
    const low = first(t);
    for (let state = low + width - 1; state >= low; state--) {
      let best = scores[state + 2]!;
      let back = 0;
      if (scores[state + 1]! > best) {
        best = scores[state + 1]!;
        back = 1;
      }
      if (scores[state]! > best && spelled[state] !== spelled[state - 2]) {
        best = scores[state]!;
        back = 2;
      }
      scores[state + 2] = best + data[t * size + spelled[state]!]!;
      cameFrom[t * width + state - low] = back;
    }
    scores.fill(-Infinity, t ? first(t - 1) : 0, low + 2);
  }

  let state = scores[states]! > scores[states + 1]! ? states - 2 : states - 1;
  if (!Number.isFinite(scores[state + 2])) return undefined;
  const path = new Int32Array(frames);
  for (let t = frames - 1; t >= 0; t--) {
    path[t] = state % 2 ? state >> 1 : -1;
    state -= cameFrom[t * width + state - first(t)]!;
  }
  return path;
}
