/** Scores what a run has learned, and stores it as the project's next model. */
import { type CommunityModel, packModel } from '../../native-models/community-model.ts';
import { score } from '../evaluation/score.ts';
import { totalLength } from '../formats/spans.ts';
import { Problem } from '../problem.ts';
import { rememberSpeakers } from '../voices/remember.ts';
import type { Course } from './course.ts';
import type { HeardSegment } from './features.ts';
import { calibrationOf, compareModels, draftsOf } from './judge.ts';
import { lexiconOf } from './languages.ts';
import { addModel, type ModelSummary, type ModelVersion } from './models.ts';
import { retireModels } from './retire.ts';

export interface Learned extends Pick<ModelSummary, 'adapted' | 'gaps'> {
  model: CommunityModel;
  heldBack: Set<HeardSegment>;
}

export interface Origin extends Pick<ModelSummary, 'material' | 'seed' | 'earlier' | 'deep'> {
  /** By the data check. */
  leftOut: HeardSegment[];
  rival?: ModelVersion;
  /** The rival stays in use unless this one is clearly better. Otherwise it stays only if this one is clearly worse. */
  mustWin?: boolean;
}

export async function keep(course: Course, learned: Learned, origin: Origin): Promise<ModelVersion> {
  const { project, base, choice, cache, contact, spelling } = course;
  const { model, heldBack, ...how } = learned;
  const { leftOut, rival, mustWin = false, ...from } = origin;
  const all = [...course.segments, ...contact];
  const unused = new Set([...heldBack, ...leftOut]);
  const taught = course.segments.filter((segment) => !unused.has(segment));
  model.lexicon = lexiconOf(project, [...taught, ...contact]);
  const pairs = await draftsOf(model, [...heldBack], course);
  model.calibration = calibrationOf(pairs);
  const summary = {
    base: { ...choice, id: base.id },
    spelling,
    learnedSeconds: totalLength(taught),
    heldBack: heldBack.size ? { ...score(pairs), seconds: totalLength([...heldBack]) } : null,
    leftOut: leftOut.length,
    comparison: rival && (await compareModels(course, rival, pairs, mustWin)),
    ...from,
    ...how,
  };
  const sources = all.map((own) => ({
    ...own,
    heldBack: unused.has(own),
    leftOut: unused.has(own) && !heldBack.has(own),
  }));
  const version = addModel(project, packModel(model), summary, sources);
  rememberSpeakers(project, base.id, all);
  cache.tidy();
  course[Symbol.dispose]();
  if (retireModels(project).includes(version.version)) {
    throw new Problem(
      `${project.folder}: consent was withdrawn while it learned, so the model was not kept. Learn again`,
    );
  }
  return version;
}
