/**
 * A Whisper that someone has fine-tuned on another language. Such training is on single utterances with no timestamps,
 * under the token of some language that Whisper knew, so it is asked in just that way.
 */
import type { Machine } from '../graph/devices.ts';
import type { Recognised } from '../recognised.ts';
import { sampleRate } from '../signal/spectrum.ts';
import { Checkpoint } from '../weights/checkpoint.ts';
import { likeliestLanguage } from './language.ts';
import { Network, windowFrames, windowSeconds } from './network.ts';
import { search } from './search.ts';
import { Vocabulary } from './vocabulary.ts';
import { placeWords } from './words.ts';

export async function loadFineTunedWhisper(folder: string, machine: Machine = {}) {
  const checkpoint = new Checkpoint(folder);
  const vocabulary = new Vocabulary(checkpoint);
  const network = await Network.load(checkpoint, vocabulary, machine);
  return {
    async recognise(samples: Float32Array): Promise<Recognised> {
      const step = await network.hear(samples);
      const start = (await step([{ token: vocabulary.start, after: [] }]))[0]!;
      const language = vocabulary.savedLanguage ?? likeliestLanguage(start, vocabulary);
      const { choices } = await search(step, vocabulary, start, language, network.config.max_target_positions, false);
      const frames = Math.ceil((samples.length * windowFrames) / (windowSeconds * sampleRate));
      return placeWords(choices, [0, frames], vocabulary)[0]!;
    },
    [Symbol.asyncDispose]: () => network[Symbol.asyncDispose](),
  };
}
