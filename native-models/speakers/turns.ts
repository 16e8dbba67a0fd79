/** Finds where one voice gives way to another within an utterance. Prints are its blocks', in the voice space. */
import { type Print, pooled, squaredDistance } from './prints.ts';

/** In blocks: about a second. */
const shortestTurn = 4;
/** How far apart the two sides must be, over what chance would give, and in all. Both are in units of `spreadOf`. */
const [leastRatio, leastDistance] = [2.6, 0.15];

/** The mean squared distance of blocks from their whole. It is larger on speech unlike that of the voice space. */
export function spreadOf(blocks: Print[]): number {
  const whole = pooled(blocks);
  return blocks.reduce((sum, block) => sum + squaredDistance(block, whole), 0) / (blocks.length - 1);
}

/** Those of the `allowed` blocks at which a new voice begins, in order. */
export function turnsOf(blocks: Print[], allowed: number[], from = 0, to = blocks.length): number[] {
  const candidates = allowed.filter((at) => at - from >= shortestTurn && to - at >= shortestTurn);
  if (!candidates.length) return [];
  const spread = spreadOf(blocks.slice(from, to));
  const best = candidates
    .map((at) => {
      const distance = squaredDistance(pooled(blocks.slice(from, at)), pooled(blocks.slice(at, to))) / spread;
      const chance = 1 / (at - from) + 1 / (to - at);
      return { at, ratio: distance / chance, beyond: distance - chance };
    })
    .reduce((a, b) => (b.ratio > a.ratio ? b : a));
  if (!(best.ratio > leastRatio && best.beyond > leastDistance)) return [];
  return [...turnsOf(blocks, allowed, from, best.at), best.at, ...turnsOf(blocks, allowed, best.at, to)];
}
