/** The chance that a drafted word is right: a logistic regression on its sound and on how well the word is known. */
import { framesPerSecond } from '../community-base.ts';
import type { Value } from '../graph/runtime.ts';
import type { RecognisedWord } from '../recognised.ts';
import type { Familiarity } from './familiarity.ts';

/** For `signsOf`, from Mboshi at 10 minutes and an hour. Each model moves them to fit its own held-back speech. */
export const usualWeights = [-2.5, -0.3, 0, 0.25, 1.2, -0.5, 0.55, 0.8, 1.3];
/** How firmly they hold against that: the precision of a normal prior. */
const firmness = [0.5, 8, 2, 16, 4, 8, 16, 8, 4];
/** In frames: doubt this near a word counts against it. */
const around = 15;

/** `word.confidence` is the product of its letters' softened probabilities. `share` is by `readAgain`. */
export function signsOf(word: RecognisedWord, { data, shape }: Value, share: number, familiar: Familiarity): number[] {
  const { uses, isWritten, neighbours, markShare } = familiar;
  const at = (seconds: number, more: number) => Math.max(0, Math.round(seconds * framesPerSecond) + more) * shape[1]!;
  const entropy = data
    .subarray(at(word.start, -around), at(word.end, around))
    .reduce((sum, x) => sum - Math.exp(x) * x, 0);
  const known = uses ? 1 : isWritten ? 0.5 : 0;
  const sound = Math.log(1e-3 - Math.log(Math.max(1e-30, word.confidence)));
  const logs = [1 + uses, [...word.text].length, 0.05 + entropy, (share + 0.02) / (1.02 - share)].map(Math.log);
  return [1, sound, known, ...logs, neighbours, markShare];
}

export function chanceOf(signs: number[], weights: number[]): number {
  return 1 / (1 + Math.exp(-weights.reduce((sum, weight, i) => sum + weight * signs[i]!, 0)));
}

/** The likeliest weights under the prior, by Newton's method on one at a time. */
export function calibrate(words: { signs: number[]; isRight: boolean }[]): number[] {
  const weights = [...usualWeights];
  for (let round = 0; round < 200; round++) {
    for (const [i, precision] of firmness.entries()) {
      let [slope, curve] = [precision * (usualWeights[i]! - weights[i]!), precision];
      for (const { signs, isRight } of words) {
        slope += (+isRight - chanceOf(signs, weights)) * signs[i]!;
        curve += signs[i]! ** 2 / 4; // a bound, so that no step overshoots
      }
      weights[i]! += slope / curve;
    }
  }
  return weights;
}
