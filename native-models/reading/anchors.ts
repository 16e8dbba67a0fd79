/** Roughly where a long text is in its recording, so that the exact search need only look nearby. */
import { type Frames, likeliestLetters } from './frames.ts';

export interface Anchor {
  frame: number;
  piece: number;
}

/** Letters in a row that must be heard just as they are written. */
const run = 8;
/** A run that the text has more often than this says little about the place. */
const mostUses = 8;

/** The longest chain of such runs that is in the same order in both. */
export function anchorsOf(pieces: number[][], frames: Frames): Anchor[] {
  const [written, heard] = [pieces.flat(), likeliestLetters(frames)];
  const pieceAt = pieces.flatMap((labels, piece) => labels.map(() => piece));
  const key = (labels: number[], at: number) => String.fromCharCode(...labels.slice(at, at + run));
  const places = Map.groupBy(written.keys().take(Math.max(0, written.length - run + 1)), (at) => key(written, at));
  type Link = Anchor & { at: number; before?: Link };
  const ends: Link[] = [];
  for (const [i, frame] of heard.at.entries()) {
    const found = places.get(key(heard.labels, i)) ?? [];
    for (const at of found.length > mostUses ? [] : found.toReversed()) {
      let [low, high] = [0, ends.length];
      while (low < high) {
        const middle = (low + high) >> 1;
        if (ends[middle]!.at < at) low = middle + 1;
        else high = middle;
      }
      if (ends[low]?.at !== at) ends[low] = { frame, piece: pieceAt[at]!, at, before: ends[low - 1] };
    }
  }
  const chain: Anchor[] = [];
  for (let link = ends.at(-1); link; link = link.before) chain.push(link);
  return chain.reverse();
}
