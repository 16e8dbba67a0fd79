import type { Watch } from '../../native-models/progress.ts';
import { muteNonSpeech, muteSongs } from '../../native-models/voice/utterances.ts';
import { isWav2vec2 } from '../../native-models/wav2vec2/fine-tuned.ts';
import { whisperKnows } from '../../native-models/whisper/known-languages.ts';
import { defaultContactModel } from '../base-models/defaults.ts';
import { obtainModel } from '../base-models/obtain.ts';
import { openContactModel } from '../base-models/open.ts';
import { requireTag } from '../formats/language.ts';
import { Problem } from '../problem.ts';
import { ownTranscriber } from './own-model.ts';
import type { Transcriber } from './transcribe.ts';

/** Drafts a language that Whisper knows, or the one that a checkpoint was fine-tuned on. `code` is its BCP 47 tag, or `auto` to detect it. */
export async function contactTranscriber(
  code: string,
  name = defaultContactModel.name,
  watch: Watch = {},
): Promise<Transcriber> {
  const tag = code === 'auto' ? undefined : requireTag(code);
  const folder = await obtainModel(name, {}, watch);
  const isFineTuned = isWav2vec2(folder) || (!!tag && !whisperKnows(tag) && !/openai(\/|--)whisper-/.test(name));
  if (isFineTuned) return ownTranscriber(folder, tag, watch);
  const model = await openContactModel(folder, watch);
  if (tag && !model.knows(tag)) {
    await model[Symbol.asyncDispose]();
    throw new Problem(`${name} does not know the language "${code}". Teach it in a project, and use --project`);
  }
  return {
    hear: (utterances, found) => model.transcribe(found ? muteSongs(utterances) : muteNonSpeech(utterances), tag),
    [Symbol.asyncDispose]: () => model[Symbol.asyncDispose](),
  };
}
