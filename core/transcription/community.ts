import { loadRecogniser, unpackModel } from '../../native-models/community-model.ts';
import type { Watch } from '../../native-models/progress.ts';
import { openCommunityBase } from '../base-models/open.ts';
import { readModelFile, requireModel } from '../learning/models.ts';
import { Problem } from '../problem.ts';
import { languageTag, type Project } from '../project/project.ts';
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

/** Drafts the community's language with the project's current model. */
export async function communityTranscriber(
  project: Project,
  { alternatives, ...watch }: Watch & { alternatives?: boolean } = {},
): Promise<Transcriber> {
  const model = await openCurrentModel(project, watch);
  const language = languageTag(project);
  return {
    async *hear(utterances) {
      for await (const utterance of utterances) {
        const { samples } = utterance;
        const heard = samples.some(Boolean)
          ? await model.recogniser.recognise(await model.base.encode(samples), { alternatives })
          : { text: '', words: [] };
        yield { ...heard, utterance, language };
      }
    },
    [Symbol.asyncDispose]: model[Symbol.asyncDispose],
  };
}
