import { loadRecogniser, unpackModel } from '../../native-models/community-model.ts';
import type { Watch } from '../../native-models/progress.ts';
import type { ContactModel } from '../../native-models/whisper/contact-model.ts';
import { defaultContactModel } from '../base-models/defaults.ts';
import { isAtHand } from '../base-models/obtain.ts';
import { openCommunityBase, openContactModel } from '../base-models/open.ts';
import { readModelFile, requireModel } from '../learning/models.ts';
import { Problem } from '../problem.ts';
import { contactLanguages } from '../project/community-language.ts';
import { languageTag, type Project } from '../project/project.ts';
import { switching } from './switching.ts';
import type { Transcriber } from './transcribe.ts';

/** The project's current model, with the base that it learned on. */
export async function openCurrentModel(project: Project, watch: Watch = {}) {
  const version = requireModel(project);
  const base = await openCommunityBase(version.base, watch);
  if (base.id !== version.base.id) {
    throw new Problem(
      `${version.base.name}: this is not the base that the project learned on. Put that back, or learn again`,
    );
  }
  const { name, bytes } = readModelFile(version.vault, version);
  const recogniser = await loadRecogniser(unpackModel(name, bytes));
  return {
    base,
    recogniser,
    async [Symbol.asyncDispose]() {
      await base[Symbol.asyncDispose]();
      await recogniser[Symbol.asyncDispose]();
    },
  };
}

/** Drafts with the project's current model, and with Whisper where a contact language is spoken. */
export async function communityTranscriber(
  project: Project,
  { alternatives, ...watch }: Watch & { alternatives?: boolean } = {},
): Promise<Transcriber> {
  const model = await openCurrentModel(project, watch);
  const name = project.settings.contactModel ?? defaultContactModel.name;
  let loading: Promise<ContactModel | undefined> | undefined;
  // It is a large download, which nobody has asked for by transcribing their own language.
  async function load() {
    if (isAtHand(name, {})) return openContactModel(name, watch);
    watch.onNotice?.(
      `${name}: some speech sounds like another language. To draft that too, run "voicekeep models get"`,
    );
    return undefined;
  }
  const whisper = () => {
    loading ??= load();
    return loading;
  };
  const community = languageTag(project);
  const contact = project.settings.contact.filter(contactLanguages({ ...project.settings, code: community }));
  return {
    hear: switching(model, { community, contact, whisper }, { alternatives }),
    async [Symbol.asyncDispose]() {
      await model[Symbol.asyncDispose]();
      await (await loading?.catch(() => undefined))?.[Symbol.asyncDispose]();
    },
  };
}
