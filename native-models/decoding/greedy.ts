import type { Value } from '../graph/runtime.ts';
import { blank } from '../units.ts';

/** What the likeliest label of each frame spells. */
export function greedyLabels({ data, shape: [frames = 0, size = 0] }: Value): number[] {
  const best = Array.from({ length: frames }, (_, t) => {
    const row = data.subarray(t * size, (t + 1) * size);
    return row.reduce((top, score, label) => (score > row[top]! ? label : top), blank);
  });
  return best.filter((label, t) => label !== blank && label !== best[t - 1]);
}
