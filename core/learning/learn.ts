/** Learns a project's language from its checked text, and keeps the result as its next model. */
import { hash } from 'node:crypto';
import type { CommunityModel } from '../../native-models/community-model.ts';
import { learnVoiceSpace } from '../../native-models/speakers/voice-space.ts';
import { learnModel } from '../../native-models/training/learn.ts';
import { Random } from '../../native-models/training/random.ts';
import { shortened } from '../../native-models/training/recipe.ts';
import { toFloats } from '../../native-models/training/stored-features.ts';
import type { TrainOptions } from '../../native-models/training/train.ts';
import { cuttingFor } from '../../native-models/unit-schemes.ts';
import { sift } from '../data-check/fit.ts';
import type { Project } from '../project/project.ts';
import { adaptTo, newVoices } from './adapt.ts';
import { type Course, type CourseOptions, openCourse } from './course.ts';
import { type Earlier, goingOnFrom } from './earlier.ts';
import { partsOf } from './features.ts';
import { headStart } from './hand-over.ts';
import { chooseHeldBack } from './held-back.ts';
import { ownMisfit } from './judge.ts';
import { keep, type Learned } from './keep.ts';
import { learnLanguages } from './languages.ts';
import { digestOf } from './material.ts';
import { currentModel, listModels, type ModelVersion, spellingOfModel } from './models.ts';
import { retireModels } from './retire.ts';

export interface LearnOptions extends CourseOptions {
  seed?: number;
  /** Do not go on from the current model. */
  fresh?: boolean;
}

/** What one run works from. Its segments are those that passed the data check. */
export interface Lesson extends Course {
  earlier?: Earlier;
  /** Another project's model, to start from. */
  handed?: CommunityModel;
}

export interface Outcome {
  model: ModelVersion;
  isNew: boolean;
}

export async function learn(project: Project, options: LearnOptions = {}): Promise<Outcome> {
  const { vault } = project;
  retireModels(project);
  using course = await openCourse(project, options);
  const { base, spelling } = course;
  const { passed: segments, leftOut } = await sift(course);

  const material = digestOf(course, segments);
  const current = options.fresh ? undefined : currentModel(vault);
  const seed = options.seed ?? current?.seed ?? 1;
  if (current?.material === material && current.seed === seed) return { model: current, isNew: false };
  const latest = listModels(vault).at(-1);
  if (current && latest?.comparison?.worse && latest.material === material && latest.seed === seed) {
    return { model: latest, isNew: false };
  }
  // Scores in different spellings cannot be compared.
  const before = current && spellingOfModel(current);
  const kin =
    current?.base.id === base.id && before?.name === spelling.name && before.rules === spelling.rules
      ? current
      : undefined;
  const earlier =
    kin?.seed === seed && before?.units === spelling.units
      ? goingOnFrom(vault, kin, segments, [...course.segments, ...course.contact])
      : undefined;

  const handed = earlier || options.fresh ? undefined : headStart(project, base.id);

  const recipe = earlier ? shortened(course.options.recipe) : course.options.recipe;
  const saved = course.cache.savedRun(
    hash('sha256', JSON.stringify([material, seed, recipe, earlier?.version.sha256 ?? handed?.sentences.length])),
  );
  const lesson = { ...course, segments, earlier, handed, options: { ...course.options, recipe, seed } };
  const voices = newVoices(lesson);
  const learned = (voices.length ? await adaptTo(voices, lesson) : undefined) ?? (await learnHead(lesson, saved));
  const model = await keep(course, learned, {
    material,
    seed,
    leftOut,
    earlier: earlier ? { version: earlier.version.version, addedSeconds: earlier.addedSeconds } : null,
    deep: learned.model.deep && { layers: learned.model.deep.layers },
    rival: kin?.material === material ? undefined : kin,
  });
  return { model, isNew: true };
}

async function learnHead(lesson: Lesson, saved: TrainOptions['saved']): Promise<Learned> {
  const { segments, earlier, options, spelling, alphabet } = lesson;
  const start = earlier?.model ?? lesson.handed;
  const met = new Set(start?.sentences);
  const heldBack = chooseHeldBack(segments, (segment) => earlier?.hasMet(segment) ?? met.has(segment.text));
  const taught = segments.filter((segment) => !heldBack.has(segment));
  const sentences = taught.map((segment) => ({ ...segment, isNew: earlier?.isNew(segment) }));
  const model =
    earlier && !taught.some(earlier.isNew)
      ? { ...earlier.model, languageHead: undefined }
      : await learnModel(sentences, start, { ...options, saved }, cuttingFor(spelling.units, alphabet));
  model.misfit = await ownMisfit(model, partsOf([...heldBack]));
  const parts = new Random(options.seed).shuffled(partsOf(taught));
  model.voiceSpace = await learnVoiceSpace(parts.values().map((part) => toFloats(part.features())));
  const { languageHead, gaps } = await learnLanguages(lesson, { model, heldBack });
  return { model: { ...model, languageHead }, heldBack, gaps };
}
