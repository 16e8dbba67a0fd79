import { length } from '../formats/spans.ts';
import type { Segment } from '../transcript.ts';
import { communitySegments, isCommunityLanguage } from './community-language.ts';
import { languageTag, type Project } from './project.ts';

export interface TeachingSegment extends Pick<Segment, 'start' | 'end' | 'speaker' | 'language' | 'text'> {
  id: string;
  revisionId: string;
  recordingId: string;
}

function checkedSegments({ vault }: Project): TeachingSegment[] {
  return vault.db
    .prepare<[], TeachingSegment>(
      `SELECT s.id, revision_id AS revisionId, recording_id AS recordingId, start, end, speaker, language, text
       FROM current_segments s JOIN recordings r ON r.id = recording_id
       WHERE teaches AND binned IS NULL AND NOT deleted AND NOT draft AND text != '' AND start < min(end, duration)
       ORDER BY sha256, start, end, speaker, language, text`,
    )
    .all();
}

/** What the model may learn from, in an order that depends only on content, so that learning can be repeated. */
export function teachingSegments(project: Project): TeachingSegment[] {
  return communitySegments(checkedSegments(project), { ...project.settings, code: languageTag(project) });
}

/** The checked text in the community's language, whether it teaches or not. */
export function checkedTexts(project: Project): string[] {
  const tag = languageTag(project);
  const rows = project.vault.db.prepare<[], { text: string; language: string | null }>(
    `SELECT text, language FROM current_segments JOIN recordings r ON r.id = recording_id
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
  const rest = byLanguage.map(([tag, segments]) => ` ${minutes(segments)} marked as ${tag} does not teach.`);
  const language = `${project.settings.language} (${languageTag(project)})`;
  return `The project has ${minutes(teaching)} of checked ${language} to learn from.${rest.join('')}`;
}
