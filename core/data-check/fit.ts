/** Which texts do not match their speech. The worst are left out of learning, unless a person has reviewed them. */
import { hash } from 'node:crypto';
import { mismatches } from '../../native-models/training/scout.ts';
import type { Course } from '../learning/course.ts';
import type { HeardSegment } from '../learning/features.ts';
import { readNotes, writeNotes } from '../learning/notes.ts';
import { Problem } from '../problem.ts';

/** Of `mismatches`. Both were chosen on training speech with swapped texts. */
export const flaggedFrom = 0.4;
const leftOutFrom = 0.7;
/** With a median above this the scout has learned too little to judge anything. */
const usualAtMost = 0.25;

export interface Fit {
  mismatch: number | null;
  /** A digest of all that the scout learned. */
  among: string;
}

export async function fitsOf(course: Course): Promise<Map<HeardSegment, number | null>> {
  const { segments, options } = course;
  const among = hash('sha256', JSON.stringify(segments.map(({ key, text }) => [key, text])));
  const known = readNotes<Fit>(course.cache, 'fit');
  let values = segments.map(({ id }) => known.get(id)?.mismatch ?? null);
  if (!segments.every(({ id }) => known.get(id)?.among === among)) {
    const onProgress: typeof options.onProgress = (progress) => options.onProgress?.({ ...progress, task: 'Checking' });
    // Where nothing at all can be learned, learning itself says so.
    const all = await mismatches(segments, { ...options, onProgress, onNotice: undefined }).catch((error) =>
      error instanceof Problem ? [] : Promise.reject(error),
    );
    const judged = all.flatMap((own) => own ?? []).sort((a, b) => a - b);
    const canJudge = judged[judged.length >> 1]! <= usualAtMost;
    values = segments.map((_, i) => (canJudge ? (all[i] ?? null) : null));
  }
  writeNotes(
    course.cache,
    'fit',
    segments.map((segment, i) => [segment, { mismatch: values[i]!, among } satisfies Fit]),
  );
  return new Map(segments.map((segment, i) => [segment, values[i]!]));
}

export const isLeftOut = ({ reviewed }: { reviewed: boolean }, mismatch: number | null) =>
  !reviewed && (mismatch ?? 0) >= leftOutFrom;

export async function sift(course: Course): Promise<{ passed: HeardSegment[]; leftOut: HeardSegment[] }> {
  const fits = await fitsOf(course);
  const { passed = [], leftOut = [] } = Object.groupBy(course.segments, (own) =>
    isLeftOut(own, fits.get(own)!) ? 'leftOut' : 'passed',
  );
  return { passed, leftOut };
}
