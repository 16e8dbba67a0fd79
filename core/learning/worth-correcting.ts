import { isCommunityLanguage } from '../project/community-language.ts';
import { languageTag, type Project } from '../project/project.ts';

/** Fewer drafted words say little about a recording, and would teach little. */
const leastWords = 30;

/** The recordings whose drafts the model doubts most, which have most to teach it. `doubt` is the share of words expected to be wrong. */
export function worthCorrecting(project: Project, most = 3) {
  const tag = languageTag(project);
  const rows = project.vault.db
    .prepare<[], { id: string; title: string; language: string | null; words: number; right: number }>(
      `SELECT r.id, title, language, count(*) AS words, total(word.value ->> 'confidence') AS right
       FROM hearable_recordings r JOIN summaries ON recording_id = r.id JOIN heard_words USING (segment_id),
         json_each(heard_words.words) word
       WHERE stage = 'draft' AND teaches AND binned IS NULL GROUP BY r.id, language`,
    )
    .all()
    .filter(({ language, words }) => isCommunityLanguage(language, tag) && words >= leastWords)
    .map(({ id, title, words, right }) => ({ id, title, doubt: 1 - right / words }))
    .sort((a, b) => b.doubt - a.doubt);
  return [...Map.groupBy(rows, ({ id }) => id).values()].slice(0, most).map(([worst]) => worst!);
}
