/** Finds a word by its sound, with no transcript. */
import { space } from '../units.ts';
import type { Found } from './follow.ts';
import { type Frames, frameCount, nat, restCost } from './frames.ts';

/** In nats for each letter. */
const mostCost = 1.2;
/** For each silent frame within the word, and at most for an edge with no sign of a space near it. */
const [waitCost, edgeCost] = [0.15 * nat, 2.5 * nat];
/** So long a silence is an edge too. */
const edgeFrames = 12;

/** `score` runs from 0 to 1. No two overlap. */
export function spot(word: number[], frames: Frames): (Found & { score: number })[] {
  const labels = word.filter((label) => label !== space);
  const [states, total, size] = [2 * labels.length - 1, frameCount(frames), frames.labels];
  const [costs, starts] = [new Float64Array(states).fill(Infinity), new Int32Array(states)];
  const pauses = new Set([...frames.runs.map(([frame]) => frame), total]);
  const limit = mostCost * nat * labels.length;
  function edge(t: number, step: number): number {
    let cost = edgeCost;
    for (let i = 0, at = t; i < edgeFrames; i++, at += step) {
      if (pauses.has(at + Math.max(0, -step))) return 0;
      cost = Math.min(cost, frames.costs[at * size + space]!);
      if (i && restCost(frames, at)) return cost;
    }
    return 0;
  }
  const hits: (Found & { score: number })[] = [];
  for (let t = 0; t < total; t++) {
    const rest = restCost(frames, t) + waitCost;
    if (pauses.has(t)) costs.fill(Infinity);
    for (let state = states - 1; state > 0; state--) {
      let from = costs[state - 1]! < costs[state]! ? state - 1 : state;
      if (!(state & 1) && costs[state - 2]! < costs[from]! && labels[state >> 1] !== labels[(state >> 1) - 1])
        from = state - 2;
      costs[state] = costs[from]! + (state & 1 ? rest : frames.costs[t * size + labels[state >> 1]!]!);
      starts[state] = starts[from]!;
    }
    if (costs[0]! > 0) starts[0] = t;
    costs[0] = frames.costs[t * size + labels[0]!]!;
    if (costs[states - 1]! >= limit) continue;
    const from = starts[states - 1]!;
    const hit = { from, to: t + 1, score: 1 - (costs[states - 1]! + edge(from - 1, -1) + edge(t + 1, 1)) / limit };
    const last = hits.at(-1);
    if (hit.score <= 0) continue;
    if (!last || last.to <= from) hits.push(hit);
    else if (hit.score >= last.score) hits[hits.length - 1] = hit;
  }
  return hits;
}
