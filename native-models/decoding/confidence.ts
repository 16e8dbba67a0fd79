/** The chance that a drafted word is right: a logistic regression on its sound and on how well the word is known. */
import { framesPerSecond } from '../community-base.ts';
import type { Value } from '../graph/runtime.ts';
import type { RecognisedWord } from '../recognised.ts';

/** For `signsOf`, from Mboshi at 10 minutes and an hour. Each model moves them to fit its own held-back speech. */
export const usualWeights = [-2.7, -0.7, 1.9, 0.45, 2.35, -1.1];
/** How firmly they hold against that: the precision of a normal prior. */
const firmness = [0.5, 4, 2, 8, 4, 4];
/** In frames: doubt this near a word counts against it. */
const around = 15;

/**
 * `word.confidence` is the product of its letters' softened probabilities. `uses` is how often the learned sentences
 * have it, and `isWritten` says that a written text does.
 */
export function signsOf(word: RecognisedWord, { data, shape }: Value, uses: number, isWritten: boolean): number[] {
  const at = (seconds: number, more: number) => Math.max(0, Math.round(seconds * framesPerSecond) + more) * shape[1]!;
  const entropy = data
    .subarray(at(word.start, -around), at(word.end, around))
    .reduce((sum, x) => sum - Math.exp(x) * x, 0);
  const known = uses ? 1 : isWritten ? 0.5 : 0;
  const sound = Math.log(1e-3 - Math.log(Math.max(1e-30, word.confidence)));
  return [1, sound, known, Math.log(1 + uses), Math.log([...word.text].length), Math.log(0.05 + entropy)];
}

export function chanceOf(signs: number[], weights: number[]): number {
  return 1 / (1 + Math.exp(-signs.reduce((sum, sign, i) => sum + sign * weights[i]!, 0)));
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
