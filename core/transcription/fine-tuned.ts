import { muteNonSpeech } from '../../native-models/voice/utterances.ts';
import { loadFineTuned } from '../../native-models/wav2vec2/fine-tuned.ts';
import { preparedFolder } from '../base-models/open.ts';
import type { Transcriber } from './transcribe.ts';

/** Drafts with a fine-tuned wav2vec2. It knows one language, and does not say which. */
export async function fineTunedTranscriber(folder: string, language = 'und'): Promise<Transcriber> {
  const model = await loadFineTuned(folder, { preparedFolder: preparedFolder() });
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
