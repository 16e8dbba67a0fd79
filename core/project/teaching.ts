import { whisperKnows } from '../../native-models/whisper/known-languages.ts';
import { length } from '../formats/spans.ts';
import { consentRules, voicesIn, voicesOf } from '../guardianship/consent-rules.ts';
import { communitySegments, contactLanguages, isCommunityLanguage } from './community-language.ts';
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

/** A circle learns from its original of a recording, and not also from the open copy. */
function checkedSegments(project: Project): TeachingSegment[] {
  const standIns = JSON.stringify(project.circle ? column(project.vault, 'SELECT copy_id FROM stand_ins') : []);
  const query = `SELECT s.id, revision_id AS revisionId, recording_id AS recordingId, start, end, speaker, speakers,
      language, text, reviewed, translations, word_tags AS wordTags
    FROM current_segments s JOIN shown_recordings r ON r.id = recording_id
    WHERE teaches AND binned IS NULL AND NOT deleted AND NOT draft AND text != '' AND start < min(end, duration)
      AND r.id NOT IN ${among}
    ORDER BY sha256, start, end, speaker, language, text`;
  type Row = Omit<TeachingSegment, Json> & Record<Json, string> & Voiced;
  type Json = 'translations' | 'wordTags';
  return vaultsOf(project)
    .flatMap(({ db }) => db.prepare<[string], Row>(query).all(standIns))
    .filter(learningConsent(project))
    .map((row) => ({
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

/** The checked text in the community's language, whether it teaches or not. */
export function checkedTexts(project: Project): string[] {
  const tag = languageTag(project);
  const rows = project.vault.db.prepare<[], { text: string; language: string | null }>(
    `SELECT text, language FROM current_segments JOIN hearable_recordings r ON r.id = recording_id
     WHERE binned IS NULL AND NOT deleted AND NOT draft`,
  );
  const byLanguage = [...Map.groupBy(rows.all(), ({ language }) => language)];
  return byLanguage.flatMap(([language, own]) =>
    isCommunityLanguage(language, tag) ? own.map(({ text }) => text) : [],
  );
}

/** One line on how much text teaches, and how much does not because it is marked as another language. */
export function describeTeaching(project: Project): string {
  const minutes = (segments: TeachingSegment[]) =>
    `${(segments.reduce((sum, segment) => sum + length(segment), 0) / 60).toFixed(1)} min`;
  const teaching = teachingSegments(project);
  const ids = new Set(teaching.map(({ id }) => id));
  const others = checkedSegments(project).filter(({ id }) => !ids.has(id));
  const byLanguage = [...Map.groupBy(others, ({ language }) => language)];
  const isContact = contactLanguages(project.settings);
  const use = (tag: string | null) =>
    !isContact(tag) ? 'does not teach' : whisperKnows(tag!) ? 'teaches which language is which' : 'is learned too';
  const rest = byLanguage.map(([tag, segments]) => ` ${minutes(segments)} marked as ${tag} ${use(tag)}.`);
  const language = `${project.settings.language} (${languageTag(project)})`;
  return `The project has ${minutes(teaching)} of checked ${language} to learn from.${rest.join('')}`;
}
