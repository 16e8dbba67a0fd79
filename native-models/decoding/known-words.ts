/** Steers the search towards whole words that are known, on top of the n-gram. */
import { blank, space } from '../units.ts';

/** What steers the beam search: an automaton over labels, in which label 0 ends a sentence. */
export interface Steering {
  readonly start: number;
  next(state: number, label: number): { state: number; logProbability: number };
}

/** Nodes of the trie: off it, and at the start of a word. */
const [lost, root] = [0, 1];

/** `rewards` are in nats, for a whole word. A share is paid for each letter, and taken back if the word is left. */
export function favouring(
  ngram: Steering,
  rewards: Iterable<[word: number[], reward: number]>,
  labels: number,
): Steering {
  const children = new Map<number, number>();
  const [paid, whole] = [
    [0, 0],
    [0, 0],
  ] as [number[], number[]];
  for (const [word, reward] of rewards) {
    let node = root;
    for (const [i, label] of word.entries()) {
      const key = node * labels + label;
      node = children.getOrInsertComputed(key, () => whole.push(0) - 1);
      paid[node] = Math.max(paid[node] ?? 0, (reward * (i + 1)) / word.length);
    }
    whole[node] = Math.max(whole[node]!, reward);
  }
  const nodes = whole.length;
  return {
    start: ngram.start * nodes + root,
    next(state, label) {
      const node = state % nodes;
      const next = ngram.next((state - node) / nodes, label);
      const ends = label === space || label === blank;
      const to = ends ? root : (children.get(node * labels + label) ?? lost);
      const earned = (ends ? whole[node]! : paid[to]!) - paid[node]!;
      return { state: next.state * nodes + to, logProbability: next.logProbability + earned };
    },
  };
}
