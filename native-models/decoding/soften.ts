import type { Value } from '../graph/runtime.ts';

/** A head that learned from little speech is surer of itself than it should be. This spreads its log-probabilities. */
export function soften({ data, shape }: Value, temperature: number): Value {
  const labels = shape[1]!;
  const softer = data.map((value) => value / temperature);
  for (let start = 0; start < softer.length; start += labels) {
    let total = 0;
    for (let i = start; i < start + labels; i++) total += Math.exp(softer[i]!);
    const excess = Math.log(total);
    for (let i = start; i < start + labels; i++) softer[i]! -= excess;
  }
  return { data: softer, shape };
}
