/** Lets the sound choose among the ways that a word can be said. */
import type { Ngram } from '../decoding/ngram.ts';
import type { Value } from '../graph/runtime.ts';
import { blank, space } from '../units.ts';

/** The log-probability of all paths that spell the labels. A space may be there or not. */
export function likelihood({ data, shape: [frames = 0, size = 0] }: Value, given: number[]): number {
  const labels = given.filter((label) => label !== space);
  const chances = new Float64Array(2 * labels.length + 1);
  let total = 0;
  chances[0] = 1;
  for (let t = 0; t < frames; t++) {
    const rest = Math.exp(data[t * size + blank]!) + Math.exp(data[t * size + space]!);
    let sum = 0;
    for (let state = chances.length - 1; state >= 0; state--) {
      const label = state & 1 ? labels[state >> 1]! : undefined;
      const leaps = label !== undefined && state > 1 && label !== labels[(state >> 1) - 1];
      const before = chances[state]! + (state ? chances[state - 1]! : 0) + (leaps ? chances[state - 2]! : 0);
      chances[state] = before * (label === undefined ? rest : Math.exp(data[t * size + label]!));
      sum += chances[state]!;
    }
    for (let state = 0; state < chances.length; state++) chances[state]! /= sum;
    total += Math.log(sum);
  }
  return total + Math.log(chances.at(-1)! + (chances.at(-2) ?? 0));
}

const ngramWeight = 0.5;

function expectedness(ngram: Ngram, words: number[][]): number {
  return ngramWeight * ngram.beginnings(words.flatMap((own) => [...own, space])).at(-1)!;
}

/** For each word, the chance of each of its variants. Each is weighed amid the best choices for the others. */
export function weighVariants(posteriors: Value, words: number[][][], ngram?: Ngram): number[][] {
  const scoreOf = (said: number[][]) =>
    Math.max(-1e9, likelihood(posteriors, said.flat())) + (ngram ? expectedness(ngram, said) : 0);
  const chosen = words.map(([first]) => first!);
  const chances = words.map((variants) => variants.map(() => 1));
  for (const _ of ['first', 'again']) {
    for (const [i, variants] of words.entries()) {
      if (variants.length < 2) continue;
      const scores = variants.map((own) => scoreOf(chosen.with(i, own)));
      const best = Math.max(...scores);
      const sum = scores.reduce((total, score) => total + Math.exp(score - best), 0);
      chances[i] = scores.map((score) => Math.exp(score - best) / sum);
      chosen[i] = variants[scores.indexOf(best)]!;
    }
  }
  return chances;
}
