import type { Watch } from '../../native-models/progress.ts';
import { muteNonSpeech, muteSongs } from '../../native-models/voice/utterances.ts';
import { defaultContactModel } from '../base-models/defaults.ts';
import { openContactModel } from '../base-models/open.ts';
import { requireTag } from '../formats/language.ts';
import { Problem } from '../problem.ts';
import type { Transcriber } from './transcribe.ts';

/** Drafts a language that Whisper knows. `code` is its BCP 47 tag, or `auto` to detect it. */
export async function contactTranscriber(
  code: string,
  name = defaultContactModel.name,
  watch: Watch = {},
): Promise<Transcriber> {
  const tag = code === 'auto' ? undefined : requireTag(code);
  const model = await openContactModel(name, watch);
  if (tag && !model.knows(tag)) {
    await model[Symbol.asyncDispose]();
    throw new Problem(`${name} does not know the language "${code}". Teach it in a project, and use --project`);
  }
  return {
    hear: (utterances, found) => model.transcribe(found ? muteSongs(utterances) : muteNonSpeech(utterances), tag),
    [Symbol.asyncDispose]: () => model[Symbol.asyncDispose](),
  };
}
