/** Learns a project's language from its checked text, and keeps the result as its next model. */
import { hash } from 'node:crypto';
import { framesPerSecond } from '../../native-models/community-base.ts';
import { packModel } from '../../native-models/community-model.ts';
import { learnLanguageHead } from '../../native-models/languages/language-head.ts';
import type { Watch } from '../../native-models/progress.ts';
import { framesNeeded } from '../../native-models/training/ctc.ts';
import { learnModel } from '../../native-models/training/learn.ts';
import { type Recipe, recipeFor, shortened } from '../../native-models/training/recipe.ts';
import { spokenForm } from '../../native-models/units.ts';
import { openCommunityBase } from '../base-models/open.ts';
import { score } from '../evaluation/score.ts';
import { length, totalLength } from '../formats/spans.ts';
import { Problem, Refusal } from '../problem.ts';
import { type Project, placeOf } from '../project/project.ts';
import { getRecording } from '../project/recordings.ts';
import { contactSegments, type TeachingSegment, teachingSegments } from '../project/teaching.ts';
import { LearningCache } from './cache.ts';
import { goingOnFrom } from './earlier.ts';
import { type HeardSegment, hearSegments } from './features.ts';
import { chooseHeldBack } from './held-back.ts';
import { compareModels, draftsOf, ownMisfit } from './judge.ts';
import { addModel, currentModel, listModels, type ModelVersion } from './models.ts';
import { baseOf, leastSeconds } from './readiness.ts';
import { retireModels } from './retire.ts';

export interface LearnOptions extends Watch {
  seed?: number;
  /** Do not go on from the current model. */
  fresh?: boolean;
  /** Changes to the recipe that the amount of speech would choose. */
  recipe?: Partial<Recipe>;
}

export async function learn(
  project: Project,
  options: LearnOptions = {},
): Promise<{ model: ModelVersion; isNew: boolean }> {
  const { vault, settings, folder } = project;
  const { seed: givenSeed, fresh = false, recipe: changes, ...watch } = options;
  retireModels(project);
  const usable = usableSegments(project, watch);
  const choice = baseOf(settings);
  await using base = await openCommunityBase(choice, watch);
  using cache = new LearningCache(vault);
  // Features stay in the vault of their recording, so that a circle shares the open vault's.
  using openCache = project.circle && new LearningCache(project.open);
  const homeOf = (id: string) =>
    placeOf(project, id) === project ? { vault, cache } : { vault: project.open, cache: openCache! };
  const usual = { ...recipeFor(totalLength(usable)), ...changes };
  const segments = await hearSegments(usable, usual.speeds, { base, homeOf, name: folder, ...watch });
  const contact = await hearSegments(contactSegments(project), [1], { base, homeOf, name: folder, ...watch });
  await base[Symbol.asyncDispose](); // its memory is not needed while training

  const all = [...segments, ...contact];
  const material = hash(
    'sha256',
    JSON.stringify([...segments.map(({ key, text }) => [key, text]), ...contact.map(({ key }) => key)]),
  );
  const current = fresh ? undefined : currentModel(vault);
  const seed = givenSeed ?? current?.seed ?? 1;
  if (current?.material === material && current.seed === seed) return { model: current, isNew: false };
  const latest = listModels(vault).at(-1);
  if (current && latest?.comparison?.worse && latest.material === material && latest.seed === seed) {
    return { model: latest, isNew: false };
  }
  const earlier =
    current?.base.id === base.id && current.seed === seed ? goingOnFrom(vault, current, segments, all) : undefined;

  const heldBack = chooseHeldBack(segments, (segment) => earlier?.hasMet(segment) ?? false);
  const taught = segments.filter((segment) => !heldBack.has(segment));
  const recipe = earlier ? shortened(usual) : usual;
  const saved = cache.savedRun(hash('sha256', JSON.stringify([material, seed, recipe, earlier?.version.sha256])));
  const sentences = taught.map((segment) => ({ ...segment, isNew: earlier?.isNew(segment) }));
  const learned = await learnModel(sentences, earlier?.model, { ...watch, recipe, seed, saved, name: folder });

  const partsOf = (some: HeardSegment[]) => some.flatMap(({ takes }) => takes[0]!);
  learned.languageHead = await learnLanguageHead(partsOf(taught), partsOf(contact), learned.weights, {
    ...watch,
    recipe,
    seed,
    name: folder,
  });
  learned.misfit = await ownMisfit(learned, partsOf([...heldBack]));
  const pairs = await draftsOf(learned, [...heldBack]);
  const rival = current?.base.id === base.id && current.material !== material ? current : undefined;
  const summary = {
    base: { ...choice, id: base.id },
    seed,
    material,
    learnedSeconds: totalLength(taught),
    earlier: earlier ? { version: earlier.version.version, addedSeconds: earlier.addedSeconds } : null,
    heldBack: heldBack.size ? { ...score(pairs), seconds: totalLength([...heldBack]) } : null,
    comparison: rival && (await compareModels(vault, rival, all, pairs)),
  };
  const sources = all.map((segment) => ({ ...segment, heldBack: heldBack.has(segment) }));
  const model = addModel(project, packModel(learned), summary, sources);
  cache.tidy();
  cache[Symbol.dispose]();
  if (retireModels(project).includes(model.version)) {
    throw new Problem(`${folder}: consent was withdrawn while it learned, so the model was not kept. Learn again`);
  }
  return { model, isNew: true };
}

/** With their text in spoken form. */
function usableSegments(project: Project, { onNotice }: Watch): TeachingSegment[] {
  const spoken = teachingSegments(project)
    .map((segment) => ({ ...segment, text: spokenForm(segment.text) }))
    .filter(({ text }) => text);
  const fits = (segment: TeachingSegment) => framesNeeded([...segment.text]) < length(segment) * framesPerSecond - 1;
  const [first, ...others] = spoken.filter((segment) => !fits(segment));
  if (first) {
    const { title } = getRecording(placeOf(project, first.recordingId).vault, first.recordingId);
    const more = others.length ? ` The same goes for ${others.length} more.` : '';
    onNotice?.(
      `${title}: the segment at ${first.start.toFixed(1)} s is too short for its text, and is left out.${more}`,
    );
  }
  const usable = spoken.filter(fits);
  const seconds = Math.floor(totalLength(usable));
  if (seconds >= leastSeconds) return usable;
  throw new Refusal(
    'tooLittle',
    `${project.folder}: learning needs ${leastSeconds} s of checked speech, and the project has ${seconds} s. ` +
      `Transcribe ${leastSeconds - seconds} s more; drafts start to be useful at about 10 minutes`,
  );
}
