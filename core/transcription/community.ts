import type { Watch } from '../../native-models/progress.ts';
import type { ContactModel } from '../../native-models/whisper/contact-model.ts';
import { whisperKnows } from '../../native-models/whisper/known-languages.ts';
import { defaultContactModel } from '../base-models/defaults.ts';
import { isAtHand } from '../base-models/obtain.ts';
import { openContactModel } from '../base-models/open.ts';
import { contactLanguages } from '../project/community-language.ts';
import { languageTag, type Project } from '../project/project.ts';
import { nameSuggester } from '../voices/suggest.ts';
import { type OpenModel, openCurrentModel } from './open-model.ts';
import { type SwitchingOptions, switching } from './switching.ts';
import type { Transcriber } from './transcribe.ts';

type Options = Watch & SwitchingOptions;

export const whisperOf = ({ settings }: Project) => settings.contactModel ?? defaultContactModel.name;

/** Drafts with the project's current model, and with Whisper where a contact language is spoken. */
export async function communityTranscriber(project: Project, options: Options = {}) {
  return transcriberWith(project, await openCurrentModel(project, options), options);
}

/** It takes over the model. */
export async function transcriberWith(project: Project, model: OpenModel, options: Options) {
  const name = whisperOf(project);
  let loading: Promise<ContactModel | undefined> | undefined;
  // It is a large download, which nobody has asked for by transcribing their own language.
  async function load() {
    if (isAtHand(name, {})) return openContactModel(name, options);
    options.onNotice?.(
      `${name}: some speech sounds like another language. To draft that too, run "voicekeep models get"`,
    );
    return undefined;
  }
  const whisper = () => {
    loading ??= load();
    return loading;
  };
  const community = languageTag(project);
  const all = project.settings.contact.filter(contactLanguages({ ...project.settings, code: community }));
  const hear = switching(model, { community, contact: all.filter(whisperKnows), whisper }, options);
  const space = model.recogniser.voices;
  const transcriber: Transcriber = {
    hear,
    voices: space && { space, suggest: await nameSuggester(project, { space, base: model.base.id }) },
    async [Symbol.asyncDispose]() {
      await model[Symbol.asyncDispose]();
      await (await loading?.catch(() => undefined))?.[Symbol.asyncDispose]();
    },
  };
  return { ...transcriber, model };
}
