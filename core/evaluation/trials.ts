/** Trials learn afresh from a part of the speech and draft the rest. They leave notes for the report, and no model. */
import { hash } from 'node:crypto';
import { learnModel } from '../../native-models/training/learn.ts';
import { cuttingFor, type UnitScheme, unitSchemes } from '../../native-models/unit-schemes.ts';
import { Units } from '../../native-models/units.ts';
import { sift } from '../data-check/fit.ts';
import { totalLength } from '../formats/spans.ts';
import { type Course, type CourseOptions, openCourse } from '../learning/course.ts';
import type { HeardSegment } from '../learning/features.ts';
import { sentenceKey } from '../learning/held-back.ts';
import { draftsOf } from '../learning/judge.ts';
import { digestOf } from '../learning/material.ts';
import { requireModel } from '../learning/models.ts';
import { readNotes, writeNotes } from '../learning/notes.ts';
import { leastSeconds } from '../learning/readiness.ts';
import { Problem } from '../problem.ts';
import type { Project } from '../project/project.ts';
import { folds, type TrialKind, type TrialNote, trialName, usualSplits } from './trial-results.ts';

interface Trial {
  name: string;
  test: HeardSegment[];
  units: UnitScheme;
}

const mostSpeakers = 5;
/** In seconds. */
const leastTested = 20;

/** A tenth of the sentences, with every saying of each. No two folds overlap. */
const fold = (segments: HeardSegment[], n: number) =>
  segments.filter(({ text }) => Number.parseInt(sentenceKey(text).slice(-6), 16) % folds === n);

function plan(kind: TrialKind, course: Course, segments: HeardSegment[], splits: number): Trial[] {
  const { units } = course.spelling;
  if (kind === 'splits')
    return Array.from({ length: splits }, (_, n) => ({ name: trialName(kind, n), test: fold(segments, n), units }));
  if (kind === 'speakers') {
    const tests = [...Map.groupBy(segments, ({ speaker }) => speaker)].flatMap(([speaker, own]) =>
      speaker === null ? [] : [own],
    );
    return tests
      .filter((own) => totalLength(own) >= leastTested && totalLength(segments) - totalLength(own) >= leastSeconds)
      .sort((a, b) => totalLength(b) - totalLength(a))
      .slice(0, mostSpeakers)
      .map((test) => ({ name: trialName(kind), test, units }));
  }
  // Schemes that cut this language alike are tried once.
  const texts = segments.map(({ text }) => text);
  const alike = Map.groupBy(unitSchemes, (scheme) => {
    const { decomposed, cut } = cuttingFor(scheme, course.alphabet);
    return new Units(undefined, decomposed).extendedBy(texts, cut).symbols.join('\n');
  });
  return [...alike.values()].map(([scheme]) => ({
    name: trialName(kind, scheme),
    test: fold(segments, 0),
    units: scheme!,
  }));
}

/** Those that were finished on the same material are not run again. */
export async function runTrials(
  project: Project,
  kind: TrialKind,
  options: CourseOptions & { splits?: number },
): Promise<void> {
  requireModel(project);
  using course = await openCourse(project, options);
  const { passed } = await sift(course);
  const trials = plan(kind, course, passed, options.splits ?? usualSplits).filter(({ test }) => test.length);
  if (!trials.length) {
    const cause =
      kind === 'speakers'
        ? `a speaker with ${leastTested} s of checked speech, and ${leastSeconds} s by others`
        : 'more sentences';
    throw new Problem(`${project.folder}: this test needs ${cause}`);
  }
  for (const [i, { name, test, units }] of trials.entries()) {
    const material = digestOf({ ...course, spelling: { ...course.spelling, units } }, passed);
    const known = readNotes<TrialNote>(course.cache, name);
    if (test.every(({ id }) => known.get(id)?.material === material)) continue;
    // A sentence that the tested speech shares with another speaker would flatter the score.
    const tested = new Set(test.map(({ text }) => sentenceKey(text)));
    const taught = passed.filter(({ text }) => !tested.has(sentenceKey(text)));
    if (!taught.length)
      throw new Problem(`${project.folder}: every speaker says the same sentences, so none can be held out`);
    const saved = course.cache.savedRun(
      hash('sha256', JSON.stringify([material, name, test[0]!.id, course.options.recipe])),
    );
    const onProgress: CourseOptions['onProgress'] = ({ done }) =>
      options.onProgress?.({ task: 'Testing', done: i + done, total: trials.length });
    const model = await learnModel(
      taught,
      undefined,
      { ...course.options, saved, onProgress },
      cuttingFor(units, course.alphabet),
    ).catch((error) => {
      if (!(error instanceof Problem)) throw error;
      // Without its main speaker, a small project may have too little left. The other trials still tell something.
      const without = kind === 'speakers' ? test[0]!.speaker : 'its sentences';
      options.onNotice?.(
        `Test ${i + 1} of ${trials.length} has no score: nothing could be learned without ${without}.`,
      );
    });
    if (!model) continue;
    const drafts = await draftsOf(model, test);
    const made = Date.now();
    writeNotes(
      course.cache,
      name,
      drafts.map(({ segment, reference, draft }) => [
        segment,
        { reference, draft, material, made } satisfies TrialNote,
      ]),
    );
  }
  course.cache.tidy();
}
