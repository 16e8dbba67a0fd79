/** How badly speech fits a community model. It tells another language apart with no example of that language. */
import type { Ngram } from '../decoding/ngram.ts';
import type { Value } from '../graph/runtime.ts';
import { blank } from '../units.ts';

/** In nats: the head's entropy for each frame that is not blank, and the n-gram's surprise at each letter that it hears. */
export interface Misfit {
  doubt: number;
  surprise: number;
}

/** Beyond a model's own. It is a little under half way from Mboshi to French, for a model of an hour of Mboshi. */
const margin: Misfit = { doubt: 0.15, surprise: 0.56 };
const doubtWeight = 2.5;

function* frameMisfits({ data, shape: [frames = 0, labels = 0] }: Value, ngram: Ngram) {
  let [state, before] = [ngram.start, blank];
  for (let t = 0; t < frames; t++) {
    const row = data.subarray(t * labels, (t + 1) * labels);
    let [best, entropy] = [blank, 0];
    for (let label = 0; label < labels; label++) {
      entropy -= Math.exp(row[label]!) * row[label]!;
      if (row[label]! > row[best]!) best = label;
    }
    const next = best === blank || best === before ? undefined : ngram.next(state, best);
    [state, before] = [next?.state ?? state, best];
    yield { entropy, voiced: 1 - Math.exp(row[blank]!), letters: next ? 1 : 0, surprise: -(next?.logProbability ?? 0) };
  }
}

/** Over the posteriors of speech that the model has not learned from. */
export function measureMisfit(all: Value[], ngram: Ngram): Misfit | undefined {
  const frames = all.flatMap((posteriors) => [...frameMisfits(posteriors, ngram)]);
  const sum = (key: keyof (typeof frames)[number]) => frames.reduce((total, frame) => total + frame[key], 0);
  if (sum('letters') < 50) return undefined;
  return { doubt: sum('entropy') / sum('voiced'), surprise: sum('surprise') / sum('letters') };
}

/** For each frame, above 0 where the misfit is well beyond the model's `own`. Where that is not known, there is none. */
export function misfitEvidence(posteriors: Value, ngram: Ngram, own?: Misfit): Float32Array {
  if (!own) return new Float32Array(posteriors.shape[0]!);
  const [doubt, surprise] = [own.doubt + margin.doubt, own.surprise + margin.surprise];
  return Float32Array.from(
    frameMisfits(posteriors, ngram),
    (frame) => doubtWeight * (frame.entropy - doubt * frame.voiced) + frame.surprise - surprise * frame.letters,
  );
}
