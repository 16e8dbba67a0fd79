/** The forward-backward pass of a hidden Markov model whose states are a text's labels, and which emits sounds. */
import { space } from '../units.ts';

export interface Saying {
  /** The kind of sound at each tick of 40 ms. */
  sounds: Uint8Array;
  /** With a space at each end. A space is a pause, which may be passed over. */
  labels: number[];
}

/** [kinds of sound, labels]: how many times likelier a sound is during a label than in all speech. */
export interface Odds {
  values: Float64Array;
  labels: number;
}

const [letterStays, pauseStays] = [0.45, 0.8];
const [letterSkipped, pauseSkipped] = [0.05, 0.7];
/** How many labels either side of the expected one are considered. */
const reach = 200;
/** Every state may be jumped to, so that no text is impossible. */
const floor = 1e-36;

/**
 * Gives the log-likelihood, and the mean position in the text at each tick. It searches near the positions `around`,
 * or without them follows the likeliest state. Each sound's share of each label is added to `tally`.
 */
export function passOver(
  { sounds, labels }: Saying,
  odds: Odds,
  around?: Float32Array,
  tally?: { counts: Float64Array; weight(tick: number): number },
) {
  const [states, ticks, { values }] = [labels.length, sounds.length, odds];
  const spelled = Int32Array.from(labels);
  const width = Math.min(states, 2 * reach + 1);
  const stay = Float64Array.from(labels, (label) => (label === space ? pauseStays : letterStays));
  const [step, skip] = [new Float64Array(states + 2), new Float64Array(states + 2)]; // from one and two states back
  for (let i = 1; i < states; i++) {
    const skipped = labels[i] === space ? pauseSkipped : letterSkipped;
    step[i] = (1 - stay[i - 1]!) * (1 - skipped);
    skip[i + 1] = (1 - stay[i - 1]!) * skipped;
  }

  const lows = new Int32Array(ticks);
  const forward = new Float32Array(ticks * width).fill(1, 0, 1);
  const ahead = new Float64Array(states + 2).fill(1, 2, 3); // offset by 2, so that looking back needs no test
  let likelihood = 0;
  for (let t = 1, peak = 0; t < ticks; t++) {
    const low = Math.max(lows[t - 1]!, Math.min(states - width, Math.round(around?.[t] ?? peak) - reach));
    const row = sounds[t]! * odds.labels;
    let total = 0;
    for (let i = low + width - 1; i >= low; i--) {
      const arriving = ahead[i + 2]! * stay[i]! + ahead[i + 1]! * step[i]! + ahead[i]! * skip[i]! + floor;
      ahead[i + 2] = arriving * values[row + spelled[i]!]!;
      total += ahead[i + 2]!;
    }
    ahead.fill(0, lows[t - 1], low + 2);
    lows[t] = low;
    likelihood += Math.log(total);
    for (let i = low, most = 0, scale = 1 / total; i < low + width; i++) {
      ahead[i + 2]! *= scale;
      forward[t * width + i - low] = ahead[i + 2]!;
      if (ahead[i + 2]! > most) [most, peak] = [ahead[i + 2]!, i];
    }
  }

  const positions = new Float32Array(ticks);
  const behind = new Float64Array(states + 2).fill(1, states - 1, states);
  for (let t = ticks - 1; t >= 0; t--) {
    const [low, row] = [lows[t]!, sounds[t]! * odds.labels];
    let [through, total, position] = [0, 0, 0];
    for (let i = low; i < low + width; i++) {
      behind[i] = behind[i]! * stay[i]! + behind[i + 1]! * step[i + 1]! + behind[i + 2]! * skip[i + 2]! + floor;
      through += forward[t * width + i - low]! * behind[i]!;
      total += behind[i]!;
    }
    behind.fill(0, low + width, (lows[t + 1] ?? states) + width);
    const weight = (tally?.weight(t) ?? 0) / through;
    for (let i = low, scale = 1 / total; i < low + width; i++) {
      const share = forward[t * width + i - low]! * behind[i]!;
      position += share * i;
      if (tally) tally.counts[row + spelled[i]!]! += share * weight;
      behind[i]! *= scale * values[row + spelled[i]!]!;
    }
    positions[t] = Math.min(position / through, positions[t + 1] ?? states);
  }
  return { likelihood, positions };
}
