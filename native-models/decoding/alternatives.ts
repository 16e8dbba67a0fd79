import { framesPerSecond } from '../community-base.ts';
import type { Value } from '../graph/runtime.ts';
import { doubtfulBelow, type RecognisedWord } from '../recognised.ts';
import type { Units } from '../units.ts';
import { wordReadings } from './beam-search.ts';
import type { Steering } from './known-words.ts';

const most = 5;

/** Gives each word that is not sure the other readings of its frames. */
export function addAlternatives(words: RecognisedWord[], posteriors: Value, ngram: Steering, units: Units): void {
  const size = posteriors.shape[1]!;
  let before = '';
  for (const word of words) {
    if (word.confidence < doubtfulBelow) {
      const [from, to] = [Math.round(word.start * framesPerSecond), Math.round(word.end * framesPerSecond)];
      const frames = { data: posteriors.data.subarray(from * size, to * size), shape: [to - from, size] };
      const readings = wordReadings(frames, ngram, units.labels(before)).map((labels) => units.text(labels));
      word.alternatives = [...new Set(readings)].filter((text) => text && text !== word.text).slice(0, most);
    }
    before += `${word.text} `;
  }
}
