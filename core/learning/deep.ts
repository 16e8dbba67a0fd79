/** Deep learning: brings the quick model up to date, and then gives it a deep head in the time allowed. */
import { hash } from 'node:crypto';
import { deepLayers } from '../../native-models/deep-head.ts';
import { deepen } from '../../native-models/training/deepen.ts';
import { deepened } from '../../native-models/training/recipe.ts';
import { obtainModel } from '../base-models/obtain.ts';
import { openCommunityBase } from '../base-models/open.ts';
import { sift } from '../data-check/fit.ts';
import { totalLength } from '../formats/spans.ts';
import { Problem, Refusal } from '../problem.ts';
import type { Project } from '../project/project.ts';
import { openCourse } from './course.ts';
import { recall } from './earlier.ts';
import { hearSegments } from './features.ts';
import { chooseHeldBack } from './held-back.ts';
import { keep } from './keep.ts';
import { type LearnOptions, learn, type Outcome } from './learn.ts';
import { digestOf } from './material.ts';
import { currentModel, listModels } from './models.ts';
import { baseOf, learningStatus, leastDeepSeconds, usualDeepHours } from './readiness.ts';

export interface DeepOptions extends LearnOptions {
  hours?: number;
  /** In seconds of checked speech. */
  least?: number;
}

/** Of the time allowed, kept for scoring, and the least that is left for training. */
const [scoringShare, leastShare] = [0.04, 0.25];

export async function learnDeeply(project: Project, options: DeepOptions = {}): Promise<Outcome> {
  const { vault, folder, settings } = project;
  const { hours = usualDeepHours, least = leastDeepSeconds } = options;
  const { seconds } = learningStatus(project);
  if (seconds < least) {
    const [has, needs] = [seconds, least].map((own) => Math.floor(own / 60));
    throw new Refusal(
      'tooLittle',
      `${folder}: deep learning helps from ${needs} min of checked speech, and the project has ${has} min`,
    );
  }
  const choice = baseOf(settings);
  const layers = deepLayers(await openCommunityBase(choice, options));
  if (layers === choice.layers)
    throw new Problem(`${choice.name}: this base has no layer above the cut for deep learning to change`);
  await obtainModel(choice.name, { encoderLayers: layers }, options);

  const began = performance.now();
  await learn(project, options);
  using course = await openCourse(project, { ...options, onNotice: undefined });
  const { passed, leftOut } = await sift(course);
  const [material, current] = [digestOf(course, passed), currentModel(vault)!];
  const done = listModels(vault).findLast((own) => own.material === material && (own.deep?.hours ?? 0) >= hours);
  if (done) return { model: done, isNew: false };

  const recalled = recall(vault, current, [...course.segments, ...course.contact]);
  if (!recalled) throw new Problem(`${folder}: the text changed while it learned. Learn again`);
  const { model: quick, hasMet } = recalled.load();
  const heldBack = chooseHeldBack(passed, hasMet);
  if (!heldBack.size) throw new Problem(`${folder}: no segment can be held back to tell whether deep learning helps`);
  const taught = passed.filter((segment) => !heldBack.has(segment));
  const recipe = { ...deepened(course.options.recipe, course.base.front.bins), ...options.recipe };
  const fronts = await hearSegments(taught, recipe.speeds, { ...course.hearing, base: course.base.front });
  const sentences = taught.map((segment, i) => ({ ...segment, fronts: fronts[i]!.takes }));
  const saved = course.cache.savedRun(hash('sha256', JSON.stringify([material, current.sha256, recipe, hours])));
  const left = 3600 * hours * (1 - scoringShare) - (performance.now() - began) / 1000;
  const deep = await deepen(sentences, quick, course.base, {
    ...course.options,
    ...{ recipe, saved, seed: current.seed, onNotice: options.onNotice },
    mostSeconds: Math.max(left, 3600 * hours * leastShare),
  });
  const learned = { model: { ...deep, sentences: taught.map(({ text }) => text) }, heldBack, gaps: current.gaps };
  const addedSeconds = (current.earlier?.addedSeconds ?? 0) + totalLength(taught.filter((own) => !hasMet(own)));
  const model = await keep(course, learned, {
    material,
    seed: current.seed,
    leftOut,
    earlier: { version: current.version, addedSeconds },
    deep: { layers, hours },
    rival: current,
    mustWin: true,
  });
  return { model, isNew: true };
}
