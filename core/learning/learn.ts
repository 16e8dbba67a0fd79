/** Learns a project's language from its checked text, and keeps the result as its next model. */
import { hash } from 'node:crypto';
import { type CommunityModel, packModel } from '../../native-models/community-model.ts';
import type { Watch } from '../../native-models/progress.ts';
import { learnVoiceSpace } from '../../native-models/speakers/voice-space.ts';
import { learnModel } from '../../native-models/training/learn.ts';
import { Random } from '../../native-models/training/random.ts';
import { type Recipe, recipeFor, shortened } from '../../native-models/training/recipe.ts';
import { toFloats } from '../../native-models/training/stored-features.ts';
import type { TrainOptions } from '../../native-models/training/train.ts';
import { openCommunityBase } from '../base-models/open.ts';
import { score } from '../evaluation/score.ts';
import { totalLength } from '../formats/spans.ts';
import { Problem } from '../problem.ts';
import { type Project, placeOf } from '../project/project.ts';
import { rememberSpeakers } from '../voices/remember.ts';
import { adaptTo, newVoices } from './adapt.ts';
import { LearningCache } from './cache.ts';
import { type Earlier, goingOnFrom } from './earlier.ts';
import { type HeardSegment, type Hearing, hearSegments, partsOf } from './features.ts';
import { chooseHeldBack } from './held-back.ts';
import { calibrationOf, compareModels, draftsOf, ownMisfit } from './judge.ts';
import { learnLanguages, lexiconOf } from './languages.ts';
import { chooseMaterial, digestOf } from './material.ts';
import { addModel, currentModel, listModels, type ModelSummary, type ModelVersion } from './models.ts';
import { baseOf } from './readiness.ts';
import { retireModels } from './retire.ts';

export interface LearnOptions extends Watch {
  seed?: number;
  /** Do not go on from the current model. */
  fresh?: boolean;
  /** Changes to the recipe that the amount of speech would choose. */
  recipe?: Partial<Recipe>;
}

/** What one run works from. */
export interface Lesson {
  project: Project;
  /** Their text is learned. */
  segments: HeardSegment[];
  /** In the languages that Whisper writes. */
  contact: HeardSegment[];
  earlier?: Earlier;
  hearing: Hearing;
  options: TrainOptions;
}

export interface Learned extends Pick<ModelSummary, 'adapted' | 'gaps'> {
  model: CommunityModel;
  heldBack: Set<HeardSegment>;
}

export async function learn(
  project: Project,
  options: LearnOptions = {},
): Promise<{ model: ModelVersion; isNew: boolean }> {
  const { vault, settings, folder } = project;
  const { seed: givenSeed, fresh = false, recipe: changes, ...watch } = options;
  retireModels(project);
  const chosen = chooseMaterial(project, watch);
  const choice = baseOf(settings);
  await using base = await openCommunityBase(choice, watch);
  using cache = new LearningCache(vault);
  // Features stay in the vault of their recording, so that a circle shares the open vault's.
  using openCache = project.circle && new LearningCache(project.open);
  const homeOf = (id: string) =>
    placeOf(project, id) === project ? { vault, cache } : { vault: project.open, cache: openCache! };
  const hearing = { base, homeOf, name: folder, ...watch };
  const usual = { ...recipeFor(totalLength(chosen.spelled)), ...changes };
  const segments = await hearSegments(chosen.spelled, usual.speeds, hearing);
  const contact = await hearSegments(chosen.contact, [1], hearing);
  await base[Symbol.asyncDispose](); // its memory is not needed while training

  const all = [...segments, ...contact];
  const material = digestOf(project, segments, contact);
  const current = fresh ? undefined : currentModel(vault);
  const seed = givenSeed ?? current?.seed ?? 1;
  if (current?.material === material && current.seed === seed) return { model: current, isNew: false };
  const latest = listModels(vault).at(-1);
  if (current && latest?.comparison?.worse && latest.material === material && latest.seed === seed) {
    return { model: latest, isNew: false };
  }
  const earlier =
    current?.base.id === base.id && current.seed === seed ? goingOnFrom(vault, current, segments, all) : undefined;

  const recipe = earlier ? shortened(usual) : usual;
  const saved = cache.savedRun(hash('sha256', JSON.stringify([material, seed, recipe, earlier?.version.sha256])));
  const lesson = { project, segments, contact, earlier, hearing, options: { ...watch, recipe, seed, name: folder } };
  const voices = newVoices(lesson);
  const adapted = voices.length ? await adaptTo(voices, lesson) : undefined;
  const { model: learned, heldBack, ...how } = adapted ?? (await learnHead(lesson, saved));
  const taught = segments.filter((segment) => !heldBack.has(segment));
  learned.lexicon = lexiconOf(project, [...taught, ...contact]);

  const pairs = await draftsOf(learned, [...heldBack]);
  learned.calibration = calibrationOf(pairs);
  const rival = current?.base.id === base.id && current.material !== material ? current : undefined;
  const summary = {
    base: { ...choice, id: base.id },
    seed,
    material,
    learnedSeconds: totalLength(taught),
    earlier: earlier ? { version: earlier.version.version, addedSeconds: earlier.addedSeconds } : null,
    heldBack: heldBack.size ? { ...score(pairs), seconds: totalLength([...heldBack]) } : null,
    comparison: rival && (await compareModels(vault, rival, all, pairs)),
    ...how,
  };
  const sources = all.map((segment) => ({ ...segment, heldBack: heldBack.has(segment) }));
  const model = addModel(project, packModel(learned), summary, sources);
  rememberSpeakers(project, base.id, all);
  cache.tidy();
  cache[Symbol.dispose]();
  if (retireModels(project).includes(model.version)) {
    throw new Problem(`${folder}: consent was withdrawn while it learned, so the model was not kept. Learn again`);
  }
  return { model, isNew: true };
}

async function learnHead(lesson: Lesson, saved: TrainOptions['saved']): Promise<Learned> {
  const { segments, earlier, options } = lesson;
  const heldBack = chooseHeldBack(segments, (segment) => earlier?.hasMet(segment) ?? false);
  const taught = segments.filter((segment) => !heldBack.has(segment));
  const sentences = taught.map((segment) => ({ ...segment, isNew: earlier?.isNew(segment) }));
  const model =
    earlier && !taught.some(earlier.isNew)
      ? { ...earlier.model, languageHead: undefined }
      : await learnModel(sentences, earlier?.model, { ...options, saved });
  model.misfit = await ownMisfit(model, partsOf([...heldBack]));
  const parts = new Random(options.seed).shuffled(partsOf(taught));
  model.voiceSpace = await learnVoiceSpace(parts.values().map((part) => toFloats(part.features())));
  const { languageHead, gaps } = await learnLanguages(lesson, { model, heldBack });
  return { model: { ...model, languageHead }, heldBack, gaps };
}
