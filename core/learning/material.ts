/** Which of a project's checked text a model is to learn from. */
import { hash } from 'node:crypto';
import { framesPerSecond } from '../../native-models/community-base.ts';
import type { Watch } from '../../native-models/progress.ts';
import { framesNeeded } from '../../native-models/training/ctc.ts';
import { spokenForm } from '../../native-models/units.ts';
import { whisperKnows } from '../../native-models/whisper/known-languages.ts';
import { length, totalLength } from '../formats/spans.ts';
import { Refusal } from '../problem.ts';
import { type Project, placeOf } from '../project/project.ts';
import { getRecording } from '../project/recordings.ts';
import { contactSegments, type TeachingSegment, teachingSegments } from '../project/teaching.ts';
import { describeSpelling } from '../spelling/spellings.ts';
import { inLearnedSpelling, recordingSpellings, spellingOf } from '../spelling/stored.ts';
import type { Course } from './course.ts';
import type { HeardSegment } from './features.ts';
import { leastSeconds } from './readiness.ts';

/** Whether its text, in spoken form, can be said in its time. */
export const fits = (segment: TeachingSegment) =>
  framesNeeded([...segment.text]) < length(segment) * framesPerSecond - 1;

/**
 * With their text in spoken form. The `spelled` are in the community's language, or in a contact language that Whisper
 * does not know. The `contact` segments only teach which language is which.
 */
export function chooseMaterial(project: Project, { onNotice }: Watch) {
  const spoken = (segments: TeachingSegment[]) => segments.map((own) => ({ ...own, text: spokenForm(own.text) }));
  const { contact = [], unknown = [] } = Object.groupBy(spoken(contactSegments(project)), ({ language }) =>
    whisperKnows(language!) ? 'contact' : 'unknown',
  );
  const checked = teachingSegments(project);
  const { converted: own, stranded } = inLearnedSpelling(project, checked);
  const [{ learned }, writtenIn] = [spellingOf(project), recordingSpellings(project)];
  for (const name of new Set(stranded.map(({ recordingId }) => writtenIn(recordingId)))) {
    onNotice?.(
      `Recordings in ${describeSpelling(name)} are left out, since no rule table leads to ${describeSpelling(learned)}.`,
    );
  }
  const isConverted = own.some(({ recordingId }) => writtenIn(recordingId) !== learned);
  const written = [...own, ...unknown].filter(({ text }) => text);
  const [first, ...others] = written.filter((segment) => !fits(segment));
  if (first) {
    const { title } = getRecording(placeOf(project, first.recordingId).vault, first.recordingId);
    const more = others.length ? ` The same goes for ${others.length} more.` : '';
    onNotice?.(
      `${title}: the segment at ${first.start.toFixed(1)} s is too short for its text, and is left out.${more}`,
    );
  }
  const seconds = Math.floor(totalLength(own.filter((segment) => segment.text && fits(segment))));
  if (seconds >= leastSeconds) return { spelled: written.filter(fits), contact, isConverted };
  throw new Refusal(
    'tooLittle',
    `${project.folder}: learning needs ${leastSeconds} s of checked speech, and the project has ${seconds} s. ` +
      `Transcribe ${leastSeconds - seconds} s more; drafts start to be useful at about 10 minutes`,
  );
}

/** Translations and languages matter only to a project with a contact language. */
export function digestOf(course: Course, segments: HeardSegment[]): string {
  const [{ contact }, { name, units }] = [course.project.settings, course.spelling];
  const rows = [...segments, ...course.contact].map(({ key, text, wordTags, language, translations }) => [
    key,
    text,
    wordTags,
    contact.length && [language, translations],
  ]);
  return hash('sha256', JSON.stringify([contact, name, units, rows]));
}
