/** CTC prefix beam search, steered by the n-gram. */
import type { Value } from '../graph/runtime.ts';
import { blank, space } from '../units.ts';
import type { Steering } from './known-words.ts';

export interface SearchOptions {
  width: number;
  /** Of the n-gram's log-probability. */
  weight: number;
  /** For each label, to make up for what the n-gram charges. */
  bonus: number;
  /** Charged for each space. Without it too many words are cut in two. */
  wordCost: number;
}

const usual: SearchOptions = { width: 16, weight: 0.4, bonus: 0.5, wordCost: 0.4 };
/** In nats. A path is not tried where the frame's label puts it this far behind the likeliest. */
const faintest = -6.5;

export interface Reading {
  labels: number[];
  /** Of the probability of all the readings found. */
  share: number;
}

class Prefix {
  readonly parent: Prefix | undefined;
  readonly label: number;
  readonly state: number;
  /** What the n-gram and the bonus multiply a path by for adding this label. */
  readonly factor: number;
  children: Map<number, Prefix> | undefined;
  // Probabilities of the paths that spell this prefix and end in a blank, or in its last label; and the next frame's.
  inBlank = 0;
  inLabel = 0;
  nextBlank = 0;
  nextLabel = 0;
  reachedAt = -1;

  constructor(parent: Prefix | undefined, label: number, state: number, factor: number) {
    this.parent = parent;
    this.label = label;
    this.state = state;
    this.factor = factor;
  }
}

/** The likeliest labels for a whole utterance. */
export function beamSearch(posteriors: Value, ngram: Steering, options = usual): number[] {
  return search(posteriors, ngram, ngram.start, blank, options)[0]!.labels;
}

/** Readings of one word's frames, likeliest first, from the n-gram's state before it. */
export function wordReadings(posteriors: Value, ngram: Steering, state: number): Reading[] {
  return search(posteriors, ngram, state, space, usual);
}

/** Starts from the n-gram's `state`, and ends in `closing`. */
function search(posteriors: Value, ngram: Steering, state: number, closing: number, options: SearchOptions): Reading[] {
  const { width, weight, bonus, wordCost } = options;
  const [frames = 0, labels = 0] = posteriors.shape;
  const root = new Prefix(undefined, space, state, 1);
  root.inBlank = 1;
  let beam = [root];
  for (let t = 0; t < frames; t++) {
    const row = posteriors.data.subarray(t * labels, (t + 1) * labels);
    const reached: Prefix[] = [];
    const reach = (prefix: Prefix) => {
      if (prefix.reachedAt === t) return prefix;
      prefix.reachedAt = t;
      prefix.nextBlank = prefix.nextLabel = 0;
      reached.push(prefix);
      return prefix;
    };
    const blankChance = Math.exp(row[blank]!);
    for (const prefix of beam) {
      reach(prefix).nextBlank = (prefix.inBlank + prefix.inLabel) * blankChance;
      // A space after a space, or at the start, spells nothing new.
      prefix.nextLabel =
        (prefix.inLabel + (prefix.label === space ? prefix.inBlank : 0)) * Math.exp(row[prefix.label]!);
    }
    const least = Math.exp(faintest);
    for (let label = 1; label < labels; label++) {
      if (row[label]! < faintest) continue;
      const chance = Math.exp(row[label]!);
      for (const prefix of beam) {
        if ((prefix.inBlank + prefix.inLabel) * chance < least && !prefix.children?.has(label)) continue;
        if (label === space && prefix.label === space) continue;
        prefix.children ??= new Map();
        let child = prefix.children.get(label);
        if (!child) {
          const { state, logProbability } = ngram.next(prefix.state, label);
          child = new Prefix(
            prefix,
            label,
            state,
            Math.exp(weight * logProbability + bonus - (label === space ? wordCost : 0)),
          );
          prefix.children.set(label, child);
        }
        reach(child).nextLabel +=
          (prefix.inBlank + (label === prefix.label ? 0 : prefix.inLabel)) * chance * child.factor;
      }
    }
    const total = (prefix: Prefix) => prefix.nextBlank + prefix.nextLabel;
    const best = reached.reduce((most, prefix) => Math.max(most, total(prefix)), Number.MIN_VALUE);
    const alive = reached.filter((prefix) => total(prefix) >= best * 1e-6);
    if (alive.length) beam = alive.sort((a, b) => total(b) - total(a)).slice(0, width);
    for (const prefix of beam) {
      prefix.inBlank = prefix.nextBlank / best;
      prefix.inLabel = prefix.nextLabel / best;
    }
  }

  const ended = beam.map(
    ({ inBlank, inLabel, label, state }) =>
      (inBlank + inLabel) * (label === closing ? 1 : Math.exp(weight * ngram.next(state, closing).logProbability)),
  );
  const all = ended.reduce((a, b) => a + b);
  return beam
    .map((prefix, i) => ({ labels: labelsOf(prefix), share: ended[i]! / all }))
    .sort((a, b) => b.share - a.share);
}

function labelsOf(prefix: Prefix): number[] {
  const labels: number[] = [];
  for (let at = prefix; at.parent; at = at.parent) labels.push(at.label);
  if (labels[0] === space) labels.shift();
  return labels.reverse();
}
