import type { Value } from '../graph/runtime.ts';
import { blank } from '../units.ts';

/** Forced alignment: for each frame the index of the label it spells, or −1 for a blank. Undefined if no path fits. */
export function align({ data, shape: [frames = 0, size = 0] }: Value, labels: number[]) {
  const states = 2 * labels.length + 1;
  const spelled = Int32Array.from({ length: states }, (_, state) => (state % 2 ? labels[state >> 1]! : blank));
  const cameFrom = new Uint8Array(frames * states); // how many states back
  const scores = new Float64Array(states + 2).fill(-Infinity); // offset by 2, so that looking back needs no test
  scores[2] = 0;
  for (let t = 0; t < frames; t++) {
    for (let state = states - 1; state >= 0; state--) {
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
      cameFrom[t * states + state] = back;
    }
  }

  let state = scores[states]! > scores[states + 1]! ? states - 2 : states - 1;
  if (!Number.isFinite(scores[state + 2])) return undefined;
  const path = new Int32Array(frames);
  for (let t = frames - 1; t >= 0; t--) {
    path[t] = state % 2 ? state >> 1 : -1;
    state -= cameFrom[t * states + state]!;
  }
  return path;
}
