/** Tells whether a new model is worse than the one in use. */
import type { CommunityModel } from '../../native-models/community-model.ts';
import { calibrate } from '../../native-models/decoding/confidence.ts';
import { loadRecogniser } from '../../native-models/recogniser.ts';
import type { Part } from '../../native-models/training/batches.ts';
import { toFloats } from '../../native-models/training/stored-features.ts';
import { type Pair, rightWords, score } from '../evaluation/score.ts';
import type { Course } from './course.ts';
import { recall } from './earlier.ts';
import { type HeardSegment, hearSegments } from './features.ts';
import type { Comparison, ModelVersion } from './models.ts';

type Drafted = Pair & { segment: HeardSegment; signs: number[][] };

export async function draftsOf(model: CommunityModel, segments: HeardSegment[], course?: Course): Promise<Drafted[]> {
  await using recogniser = await loadRecogniser(model, course?.base);
  const fronts =
    course && model.deep && (await hearSegments(segments, [1], { ...course.hearing, base: course.base.front }));
  const pairs = [];
  for (const [i, segment] of segments.entries()) {
    const parts = await Array.fromAsync(segment.takes[0]!, (part, j) =>
      recogniser.weigh({
        ...toFloats(part.features()),
        front: fronts && toFloats(fronts[i]!.takes[0]![j]!.features()),
      }),
    );
    const draft = parts.flatMap(({ words }) => words.map(({ text }) => text)).join(' ');
    pairs.push({ segment, reference: segment.text, draft, signs: parts.flatMap(({ signs }) => signs) });
  }
  return pairs;
}

export function calibrationOf(drafts: Drafted[]): number[] {
  return calibrate(
    drafts.flatMap((pair) => rightWords(pair).map((isRight, i) => ({ isRight, signs: pair.signs[i]! }))),
  );
}

export async function ownMisfit(model: CommunityModel, parts: Part[]) {
  await using recogniser = await loadRecogniser(model);
  return await recogniser.misfit(parts.map((part) => toFloats(part.features())));
}

/**
 * `drafts` are the new model's, of the segments held back from it. There is no comparison where the earlier model
 * has met them all, or has learned from something since taken out of the project, and so must not stay in use.
 */
export async function compareModels(
  course: Course,
  earlier: ModelVersion,
  drafts: Drafted[],
  mustWin: boolean,
): Promise<Comparison | undefined> {
  const recalled = recall(course.project.vault, earlier, [...course.segments, ...course.contact]);
  if (!recalled) return undefined;
  const { model, hasMet } = recalled.load();
  const ours = drafts.filter(({ segment }) => !hasMet(segment));
  if (!ours.length) return undefined;
  const theirs = await draftsOf(
    model,
    ours.map(({ segment }) => segment),
    course,
  );
  const scores = { cer: score(ours).cer, earlierCer: score(theirs).cer };
  return {
    version: earlier.version,
    segments: ours.length,
    ...scores,
    worse: mustWin ? !isWorse(theirs, ours) : isWorse(ours, theirs),
  };
}

/** By more than one standard error. Few segments are held back, so a smaller difference is a tie. */
function isWorse(ours: Pair[], theirs: Pair[]): boolean {
  const mistakes = (pair: Pair) => {
    const { cer, characters } = score([pair]);
    return cer * characters;
  };
  const extra = ours.map((pair, i) => mistakes(pair) - mistakes(theirs[i]!));
  return extra.reduce((sum, x) => sum + x, 0) > Math.sqrt(extra.reduce((sum, x) => sum + x * x, 0));
}
