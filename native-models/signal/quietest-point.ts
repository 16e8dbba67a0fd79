import { hop } from './spectrum.ts';

const quietHops = 15; // long enough to tell a pause from the closure of a stop

/** The middle of the quietest 150 ms between two sample positions. */
export function quietestPoint(samples: Float32Array, from: number, to: number): number {
  const energies: number[] = [];
  let [sum, least, best] = [0, Infinity, (from + to) / 2];
  for (let start = from; start + hop <= to; start += hop) {
    let energy = 0;
    for (let i = start; i < start + hop; i++) energy += samples[i]! ** 2;
    energies.push(energy);
    sum += energy - (energies.at(-quietHops - 1) ?? 0);
    if (energies.length >= quietHops && sum < least) [least, best] = [sum, start + hop - (quietHops * hop) / 2];
  }
  return Math.round(best);
}
