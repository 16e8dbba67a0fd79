import { framesPerSecond } from '../community-base.ts';
import type { Value } from '../graph/runtime.ts';
import type { RecognisedWord } from '../recognised.ts';
import { space, type Units } from '../units.ts';
import { wordReadings } from './beam-search.ts';
import type { Steering } from './known-words.ts';

const most = 5;

/** Reads each word's frames again, alone: the other readings, and the share of the probability that its own has. */
export function readAgain(words: RecognisedWord[], posteriors: Value, ngram: Steering, units: Units) {
  const size = posteriors.shape[1]!;
  let state = ngram.start;
  return words.map((word) => {
    const [from, to] = [Math.round(word.start * framesPerSecond), Math.round(word.end * framesPerSecond)];
    const frames = { data: posteriors.data.subarray(from * size, to * size), shape: [to - from, size] };
    const readings = wordReadings(frames, ngram, state).map(({ labels, share }) => ({
      text: units.text(labels),
      share,
    }));
    for (const label of [...units.labels(word.text), space]) state = ngram.next(state, label).state;
    const { own = [], other = [] } = Object.groupBy(readings, ({ text }) => (text === word.text ? 'own' : 'other'));
    return {
      share: own.reduce((sum, { share }) => sum + share, 0),
      others: [...new Set(other.flatMap(({ text }) => text || []))].slice(0, most),
    };
  });
}
