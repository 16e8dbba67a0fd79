import type { Value } from '../../native-models/graph/runtime.ts';
import { quietestPoint } from '../../native-models/signal/quietest-point.ts';
import { sampleRate } from '../../native-models/signal/spectrum.ts';
import { blockPrints } from '../../native-models/speakers/prints.ts';
import { turnsOf } from '../../native-models/speakers/turns.ts';
import { blockFrames, blockSeconds } from '../../native-models/speakers/voice-space.ts';
import { gapBefore, type Spoken } from '../transcription/heard.ts';
import type { OpenModel } from '../transcription/open-model.ts';

/** In seconds. A cut is moved to the quietest point this near. */
const reach = 0.1;

/** The samples at which another voice begins, between two words. */
async function changesOfVoice({ recogniser }: OpenModel, samples: Float32Array, features: Value): Promise<number[]> {
  const blocks = (await recogniser.voices?.place(blockPrints(features, blockFrames))) ?? [];
  if (!turnsOf(blocks, [...blocks.keys()]).length) return [];
  const read = await recogniser.recognise(features);
  const gaps = read.words.slice(1).map((_, i) => gapBefore(read, i + 1));
  const gapAt = new Map(gaps.map((gap) => [Math.round(gap / blockSeconds), gap]));
  return turnsOf(blocks, [...gapAt.keys()]).map((block) => {
    const [from, to] = [-reach, reach].map((by) => Math.round((gapAt.get(block)! + by) * sampleRate));
    return quietestPoint(samples, from!, to!);
  });
}

/**
 * Found speech is cut where the voice changes, and each turn is heard again alone, since the base hears a voice in the
 * light of the others in its utterance.
 */
export async function* inTurns<T extends Spoken>(
  model: OpenModel,
  utterance: T,
  features?: Value,
): AsyncGenerator<[T, Value?]> {
  const { samples, span, sung } = utterance;
  const cuts = features && !span && !sung ? await changesOfVoice(model, samples, features) : [];
  if (!cuts.length) yield [utterance, features];
  for (const [i, from] of cuts.length ? [0, ...cuts].entries() : []) {
    const turn = samples.subarray(from, cuts[i]);
    const start = utterance.start + from / sampleRate;
    const end = utterance.start + (from + turn.length) / sampleRate;
    yield [{ ...utterance, start, end, samples: turn }, await model.base.encode(turn)];
  }
}
