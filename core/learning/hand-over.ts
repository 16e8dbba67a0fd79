/** A model that goes to another project, with its terms: to be used there, or for a related language to start from. */
import { isAbsolute } from 'node:path';
import { packModel, unpackModel } from '../../native-models/community-model.ts';
import { briefTerms, inheritedTerms } from '../guardianship/brief-terms.ts';
import { Problem } from '../problem.ts';
import type { Project } from '../project/project.ts';
import type { Recording } from '../project/recordings.ts';
import type { Vault } from '../project/vault.ts';
import { sayIn } from '../text/phrases.ts';
import { addModel, listModels, loadModel, type ModelVersion } from './models.ts';
import { baseOf } from './readiness.ts';

export const mostModelBytes = 90e6;

/** An adapter holds a voice print, which stays in its vault. */
export function modelToHandOver(
  place: Project,
  version: ModelVersion & { vault: Vault },
  recordings: Recording[],
): Uint8Array {
  const { notices, lines } = briefTerms(place, recordings, sayIn('en'));
  const { name, layers, id } = version.base;
  const origin = {
    language: place.settings.language,
    base: { name: isAbsolute(name) ? undefined : name, layers, id },
    terms: [...notices, ...lines, ...inheritedTerms(place).flatMap(({ terms }) => terms)],
  };
  return packModel({ ...loadModel(version.vault, version), adapters: [], origin });
}

/** It becomes the model in use. */
export function receiveModel(project: Project, name: string, bytes: Uint8Array): ModelVersion {
  const { origin, deep } = unpackModel(name, bytes);
  if (!origin) throw new Problem(`${name}: this model does not say its base or its terms. Export it again`);
  const [{ base, language, terms }, own] = [origin, baseOf(project.settings)];
  if (base.layers !== own.layers || (base.name && !isAbsolute(own.name) && base.name !== own.name)) {
    throw new Problem(
      `${name}: it was learned on ${base.name ?? 'another base'}, up to layer ${base.layers}. Choose that base for this project first`,
    );
  }
  const summary = {
    base: { ...own, id: base.id },
    seed: 1,
    material: '',
    learnedSeconds: 0,
    earlier: null,
    heldBack: null,
  };
  return addModel(
    project,
    bytes,
    { ...summary, deep: deep && { layers: deep.layers }, received: { language, terms } },
    [],
  );
}

/** What a project that learns afresh starts from: the quick head of the latest model that was handed to it. */
export function headStart({ vault }: Project, baseId: string) {
  const version = listModels(vault).findLast((own) => own.received && own.base.id === baseId);
  return version && { ...loadModel(vault, version), deep: undefined };
}
