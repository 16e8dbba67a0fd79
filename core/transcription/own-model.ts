/** Drafts with a checkpoint that someone has fine-tuned on one language, used as it is. */
import type { Watch } from '../../native-models/progress.ts';
import { muteNonSpeech } from '../../native-models/voice/utterances.ts';
import { isWav2vec2, loadFineTuned } from '../../native-models/wav2vec2/fine-tuned.ts';
import { loadFineTunedWhisper } from '../../native-models/whisper/fine-tuned.ts';
import { obtainModel } from '../base-models/obtain.ts';
import { thisMachine } from '../base-models/open.ts';
import type { Transcriber } from './transcribe.ts';

/** The model does not say which language it knows, so `language` does. */
export async function ownTranscriber(name: string, language = 'und', watch: Watch = {}): Promise<Transcriber> {
  const folder = await obtainModel(name, {}, watch);
  const model = await (isWav2vec2(folder) ? loadFineTuned : loadFineTunedWhisper)(folder, thisMachine(watch));
  return {
    async *hear(utterances, found) {
      for await (const utterance of found ? utterances : muteNonSpeech(utterances)) {
        const read = utterance.samples.length ? await model.recognise(utterance.samples) : { text: '', words: [] };
        yield { ...read, utterance, language };
      }
    },
    [Symbol.asyncDispose]: () => model[Symbol.asyncDispose](),
  };
}
