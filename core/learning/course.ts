/** A project's material, heard and ready for any kind of learning. */
import { hash } from 'node:crypto';
import type { Alphabet } from '../../native-models/alphabet.ts';
import type { CommunityBase } from '../../native-models/community-base.ts';
import type { Watch } from '../../native-models/progress.ts';
import { type Recipe, recipeFor } from '../../native-models/training/recipe.ts';
import type { TrainOptions } from '../../native-models/training/train.ts';
import type { UnitScheme } from '../../native-models/unit-schemes.ts';
import { type BaseChoice, openCommunityBase } from '../base-models/open.ts';
import { totalLength } from '../formats/spans.ts';
import { type Project, placeOf } from '../project/project.ts';
import { spellingOf } from '../spelling/stored.ts';
import { alphabetOf } from '../spelling/survey.ts';
import { LearningCache } from './cache.ts';
import { type HeardSegment, type Hearing, hearSegments } from './features.ts';
import { chooseMaterial } from './material.ts';
import { baseOf } from './readiness.ts';

export interface CourseOptions extends Watch {
  /** Changes to the recipe that the amount of speech would choose. */
  recipe?: Partial<Recipe>;
}

export interface Course extends Disposable {
  project: Project;
  choice: BaseChoice;
  base: CommunityBase;
  cache: LearningCache;
  hearing: Hearing;
  /** Their text is learned. */
  segments: HeardSegment[];
  /** In the languages that Whisper writes. */
  contact: HeardSegment[];
  alphabet: Alphabet;
  /** `rules` is a digest of what turned the texts into the spelling `name`, if anything did. */
  spelling: { name: string; units: UnitScheme; rules?: string };
  options: TrainOptions;
}

/** With `speeds`, the speech is heard at those alone. */
export async function openCourse(
  project: Project,
  { recipe: changes, ...given }: CourseOptions,
  speeds?: number[],
): Promise<Course> {
  const { vault, settings, folder: name } = project;
  const watch = { onProgress: given.onProgress, onNotice: given.onNotice, signal: given.signal };
  const chosen = chooseMaterial(project, watch);
  const choice = baseOf(settings);
  // Its memory is not needed while training. It loads again if more must be heard.
  await using base = await openCommunityBase(choice, watch);
  using held = new DisposableStack();
  const cache = held.use(new LearningCache(vault));
  // Features stay in the vault of their recording, so that a circle shares the open vault's.
  const openCache = project.circle && held.use(new LearningCache(project.open));
  const homeOf = (id: string) =>
    placeOf(project, id) === project ? { vault, cache } : { vault: project.open, cache: openCache! };
  const hearing = { base, homeOf, name, ...watch };
  const recipe = { ...recipeFor(totalLength(chosen.spelled), base.width), ...changes };
  const segments = await hearSegments(chosen.spelled, speeds ?? recipe.speeds, hearing);
  const contact = await hearSegments(chosen.contact, [1], hearing);

  const { learned, units, tidy, tables } = spellingOf(project);
  const used = [tidy, chosen.isConverted ? tables : []];
  const rules = tidy || chosen.isConverted ? hash('sha256', JSON.stringify(used)) : undefined;
  const options = { ...watch, recipe, seed: 1, name, devices: base.machine.devices };
  const all = held.move();
  return {
    ...{ project, choice, base, cache, hearing, segments, contact, options },
    alphabet: alphabetOf(project, segments),
    spelling: { name: learned, units, rules },
    [Symbol.dispose]: () => all.dispose(),
  };
}
