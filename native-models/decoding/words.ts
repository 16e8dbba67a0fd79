import { framesPerSecond } from '../community-base.ts';
import type { Value } from '../graph/runtime.ts';
import type { RecognisedWord } from '../recognised.ts';
import { space, type Units } from '../units.ts';
import { align } from './align.ts';

/** CTC marks a sound with a frame or two, so a word reaches this many frames further, or halfway to its neighbour. */
const [reachBack, reachOn] = [3, 5];

/** Times from the first frame. A word's confidence is the product of its labels' best probabilities. */
export function timedWords(posteriors: Value, labels: number[], units: Units): RecognisedWord[] {
  const [frames = 0, size = 0] = posteriors.shape;
  const marks = labels.map(() => ({ from: frames, to: 0, score: -Infinity }));
  const path = align(posteriors, labels);
  if (!path) return [];
  path.forEach((index, t) => {
    const mark = marks[index];
    if (!mark) return;
    mark.from = Math.min(mark.from, t);
    mark.to = t + 1;
    mark.score = Math.max(mark.score, posteriors.data[t * size + labels[index]!]!);
  });

  const spaces = [-1, ...labels.flatMap((label, i) => (label === space ? i : [])), labels.length];
  const words = spaces.slice(1).flatMap((end, i) => {
    const start = spaces[i]! + 1;
    if (start === end) return [];
    const score = marks.slice(start, end).reduce((sum, mark) => sum + mark.score, 0);
    return { from: marks[start]!.from, to: marks[end - 1]!.to, text: units.text(labels.slice(start, end)), score };
  });
  return words.map(({ from, to, text, score }, i) => {
    const [before, after] = [words[i - 1], words[i + 1]];
    return {
      start: Math.max(from - reachBack, before ? (before.to + from) / 2 : 0) / framesPerSecond,
      end: Math.min(to + reachOn, after ? (to + after.from) / 2 : frames) / framesPerSecond,
      text,
      confidence: Math.exp(score),
    };
  });
}
