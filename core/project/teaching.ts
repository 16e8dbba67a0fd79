import { whisperKnows } from '../../native-models/whisper/known-languages.ts';
import { length, totalLength } from '../formats/spans.ts';
import { consentRules, voicesIn, voicesOf } from '../guardianship/consent-rules.ts';
import { communityLanguage, communitySegments, contactLanguages, isCommunityLanguage } from './community-language.ts';
import { languageTag, type Project, placeOf, vaultsOf } from './project.ts';
import type { Content } from './segments.ts';
import { among, column } from './vault.ts';

export interface TeachingSegment extends Omit<Content, 'draft'> {
  id: string;
  revisionId: string;
  reviewed: boolean;
  recordingId: string;
}

/** `speakers` is the recording's own list, as JSON. */
export type Voiced = { recordingId: string; speaker: string | null; speakers: string };

export function learningConsent(project: Project): (speech: Voiced) => boolean {
  const allows = consentRules(project);
  return ({ recordingId, speaker, speakers }) =>
    voicesOf(speaker, speakers).every((voice) => allows(voice, recordingId, 'learning'));
}

/** Whether anyone who may be speaking anywhere in a recording, named or not, allows learning. */
export function mayLearnFromAll(project: Project): (recordingId: string) => boolean {
  const allows = consentRules(project);
  return (id) => ['', ...voicesIn(placeOf(project, id).vault, id)].every((voice) => allows(voice, id, 'learning'));
}

/** The segments that a model may have learned from and still be kept. */
export function permittedSegmentIds(project: Project): Set<string> {
  const query = `SELECT s.id, recording_id AS recordingId, speaker, speakers
    FROM current_segments s JOIN shown_recordings r ON r.id = recording_id`;
  const all = vaultsOf(project).flatMap(({ db }) => db.prepare<[], Voiced & { id: string }>(query).all());
  return new Set(all.filter(learningConsent(project)).map(({ id }) => id));
}

const mayTeach = `teaches AND binned IS NULL AND r.id NOT IN ${among}`;

/**
 * Runs a query that has `mayTeach` in each vault, and keeps what consent allows. A circle learns from its original of a
 * recording, and not also from the open copy.
 */
function permitted<Row>(project: Project, query: string): Row[] {
  const standIns = JSON.stringify(project.circle ? column(project.vault, 'SELECT copy_id FROM stand_ins') : []);
  return vaultsOf(project)
    .flatMap(({ db }) => db.prepare<[string], Row & Voiced>(query).all(standIns))
    .filter(learningConsent(project));
}

function checkedSegments(project: Project): TeachingSegment[] {
  const query = `SELECT s.id, revision_id AS revisionId, recording_id AS recordingId, start, end, speaker, speakers,
      language, text, reviewed, translations, word_tags AS wordTags
    FROM current_segments s JOIN shown_recordings r ON r.id = recording_id
    WHERE ${mayTeach} AND NOT deleted AND NOT draft AND text != '' AND start < min(end, duration)
    ORDER BY sha256, start, end, speaker, language, text`;
  type Json = 'translations' | 'wordTags';
  return permitted<Omit<TeachingSegment, Json> & Record<Json, string>>(project, query).map((row) => ({
    ...row,
    reviewed: !!row.reviewed,
    translations: JSON.parse(row.translations),
    wordTags: JSON.parse(row.wordTags),
  }));
}

/** What the model may learn from, in an order that depends only on content, so that learning can be repeated. */
export function teachingSegments(project: Project): TeachingSegment[] {
  return communitySegments(checkedSegments(project), { ...project.settings, code: languageTag(project) });
}

/** Checked speech in a contact language. It teaches which language is which, and one that Whisper does not know. */
export function contactSegments(project: Project): TeachingSegment[] {
  const isContact = contactLanguages(project.settings);
  return checkedSegments(project).filter((segment) => isContact(segment.language) && length(segment) > 0);
}

/** The checked text in the community's language, whether it teaches or not. One that `isSpoken` has some of the audio. */
export function* checkedLines(project: Project) {
  const tag = languageTag(project);
  const rows = project.vault.db.prepare<
    [],
    [recordingId: string, text: string, language: string | null, isSpoken: number]
  >(
    `SELECT r.id, text, language, start < min(end, duration)
     FROM hearable_recordings r CROSS JOIN current_segments ON r.id = recording_id
     WHERE binned IS NULL AND NOT deleted AND NOT draft
       AND EXISTS (SELECT 1 FROM totals WHERE recording_id = r.id AND stage IN ('corrected', 'reviewed'))`,
  );
  const isOwn = new Map<string | null, boolean>();
  for (const [recordingId, text, language, isSpoken] of rows.raw().iterate()) {
    if (isOwn.getOrInsertComputed(language, () => isCommunityLanguage(language, tag)))
      yield { recordingId, text, isSpoken: !!isSpoken };
  }
}

export const checkedTexts = (project: Project): string[] => Array.from(checkedLines(project), ({ text }) => text);

/** One line on how much text teaches, and how much does not because it is marked as another language. */
export function describeTeaching(project: Project): string {
  const query = `SELECT id AS recordingId, speaker, speakers, language, 0 AS start, total(seconds) AS end
    FROM shown_recordings r JOIN summaries ON recording_id = r.id
    WHERE ${mayTeach} AND stage IN ('corrected', 'reviewed') AND seconds > 0 AND summaries.start < duration
    GROUP BY r.n, speaker, language`;
  const speech = permitted<Pick<TeachingSegment, 'language' | 'start' | 'end'>>(project, query);
  const minutes = (some: typeof speech) => `${(totalLength(some) / 60).toFixed(1)} min`;
  const tag = languageTag(project);
  const community = communityLanguage(speech, { ...project.settings, code: tag });
  const groups = [...Map.groupBy(speech, ({ language }) => language)];
  const teaching = groups.flatMap(([language, own]) => (isCommunityLanguage(language, community) ? own : []));
  const byLanguage = groups.filter(([language]) => !isCommunityLanguage(language, community));
  const isContact = contactLanguages(project.settings);
  const use = (tag: string | null) =>
    !isContact(tag) ? 'does not teach' : whisperKnows(tag!) ? 'teaches which language is which' : 'is learned too';
  const rest = byLanguage.map(([tag, segments]) => ` ${minutes(segments)} marked as ${tag} ${use(tag)}.`);
  const language = `${project.settings.language} (${tag})`;
  return `The project has ${minutes(teaching)} of checked ${language} to learn from.${rest.join('')}`;
}
