/**
 * Works out which kinds of sound go with which labels, from speech and its text alone, by expectation-maximisation.
 * The table is too small to learn a wrong alignment by heart, as the head would. It can still settle on a wrong
 * one, whose likelihood is far lower, so the best table is blurred, shaken and fitted again until nothing is gained.
 */
import { type Odds, passOver, type Saying } from './letter-lattice.ts';
import type { Random } from './random.ts';
import { soundKinds } from './sounds.ts';

const passes = 20;
/** Tries in turn trust all of each saying, or at first only this many ticks at each end, where the text is known. */
const trustedEnds = [Infinity, 50, 150];
/** The search ends after this many tries with no gain. Each saying's ends are a foothold, so many need fewer. */
const patienceFor = (sayings: number) => Math.max(2, 24 / Math.sqrt(sayings));
const leastGain = 0.015;

const evenPace = ({ sounds, labels }: Saying) =>
  Float32Array.from(sounds, (_, t) => (t * (labels.length - 1)) / sounds.length);

export function decipher(sayings: Saying[], labels: number, random: Random, signal?: AbortSignal): Odds {
  const ticks = sayings.reduce((sum, { sounds }) => sum + sounds.length, 0);
  const flat: Odds = { values: new Float64Array(soundKinds * labels).fill(1), labels };
  let best = { odds: flat, likelihood: -Infinity };
  for (let tries = 0, idle = 0; idle < patienceFor(sayings.length); tries++) {
    const blur = Math.floor(tries / trustedEnds.length) % 2 ? 0.3 : 0; // 0 starts afresh
    const values = best.odds.values.map((value) => value ** blur * Math.exp(tries ? random.between(-0.7, 0.7) : 0));
    const fitted = fit(sayings, { values, labels }, trustedEnds[tries % trustedEnds.length]!, signal);
    idle = fitted.likelihood > best.likelihood + leastGain * ticks ? 0 : idle + 1;
    if (fitted.likelihood > best.likelihood) best = fitted;
  }
  return best.odds;
}

function fit(sayings: Saying[], start: Odds, trusted: number, signal?: AbortSignal) {
  const positions = sayings.map(evenPace);
  let [odds, likelihood] = [start, 0];
  for (let pass = 0; pass <= passes; pass++) {
    signal?.throwIfAborted();
    const counts = new Float64Array(odds.values.length);
    const span = pass > passes - 4 ? Infinity : trusted * 1.25 ** pass;
    likelihood = 0;
    for (const [i, saying] of sayings.entries()) {
      const weight = (t: number) => 1 / (1 + (Math.min(t, saying.sounds.length - t) / span) ** 4);
      const result = passOver(saying, odds, positions[i], { counts, weight });
      positions[i] = result.positions;
      likelihood += result.likelihood;
    }
    odds = oddsFrom(counts, odds.labels, 0.45 + 0.55 * (pass / passes) ** 2);
  }
  return { odds, likelihood };
}

/** A `sharpness` below 1 keeps the first passes from committing to what they happened to find. */
function oddsFrom(counts: Float64Array, labels: number, sharpness: number) {
  const [ofLabel, ofSound] = [new Float64Array(labels), new Float64Array(soundKinds).fill(1e-9)];
  for (const [i, count] of counts.entries()) {
    ofLabel[i % labels]! += count;
    ofSound[Math.floor(i / labels)]! += count;
  }
  const total = ofSound.reduce((a, b) => a + b);
  const priorTicks = 20;
  const values = counts.map((count, i) => {
    const ratio =
      ((count * total) / ofSound[Math.floor(i / labels)]! + priorTicks) / (ofLabel[i % labels]! + priorTicks);
    return (0.98 * ratio + 0.02) ** sharpness;
  });
  return { values, labels };
}

/** The position in the text at each tick. Over an hour the pace drifts far from even, so following is tried too. */
export function placeText(saying: Saying, odds: Odds): Float32Array {
  let paced = passOver(saying, odds, evenPace(saying));
  for (let again = 0; again < 2; again++) paced = passOver(saying, odds, paced.positions);
  const followed = passOver(saying, odds);
  return (followed.likelihood > paced.likelihood ? followed : paced).positions;
}
