import type { CommunityBase } from '../../native-models/community-base.ts';
import type { CommunityModel } from '../../native-models/community-model.ts';
import type { Writing } from '../../native-models/decoding/decoder.ts';
import type { Watch } from '../../native-models/progress.ts';
import { loadRecogniser } from '../../native-models/recogniser.ts';
import { openCommunityBase } from '../base-models/open.ts';
import { loadModel, requireModel } from '../learning/models.ts';
import { Problem } from '../problem.ts';
import type { Project } from '../project/project.ts';
import { writingOf } from '../texts/texts.ts';

export type OpenModel = Awaited<ReturnType<typeof openModel>>;

export async function openModel(base: CommunityBase, model: CommunityModel, writing?: Writing) {
  const recogniser = await loadRecogniser(model, base, writing);
  return {
    base,
    recogniser,
    units: model.units,
    async [Symbol.asyncDispose]() {
      await base[Symbol.asyncDispose]();
      await recogniser[Symbol.asyncDispose]();
    },
  };
}

/** The project's current model, with the base that it learned on. */
export async function openCurrentModel(project: Project, watch: Watch = {}): Promise<OpenModel> {
  const version = requireModel(project);
  const base = await openCommunityBase(version.base, watch);
  if (base.id !== version.base.id) {
    throw new Problem(
      `${version.base.name}: this is not the base that the project learned on. Put that back, or learn again`,
    );
  }
  if (version.deep && !base.holds(version.deep.layers)) {
    const command = `voicekeep models get ${version.base.name} --layers ${version.deep.layers}`;
    watch.onNotice?.(
      `${version.base.name}: drafts are made without deep learning, whose layers are not here. Run "${command}"`,
    );
  }
  return openModel(base, loadModel(version.vault, version), writingOf(project));
}
