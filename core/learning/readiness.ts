/** Whether a project can learn, and whether it is worth doing so. */
import { defaultCommunityBase } from '../base-models/defaults.ts';
import type { BaseChoice } from '../base-models/open.ts';
import { isCommunityLanguage } from '../project/community-language.ts';
import { languageTag, type Project, type Settings } from '../project/project.ts';
import { currentModel, listModels } from './models.ts';

export const leastSeconds = 120;
/** Learning again is suggested after a fifth more speech, within these bounds in seconds. */
const [leastNew, mostNew] = [120, 900];

export function baseOf({ base, layer }: Settings): BaseChoice {
  return { name: base ?? defaultCommunityBase.name, layers: layer ?? defaultCommunityBase.encoderLayers };
}

export function learningStatus(project: Project) {
  const { vault } = project;
  const models = listModels(vault);
  const latest = models.at(-1);
  const tag = languageTag(project);
  const rows = vault.db
    .prepare<[string], { id: string; language: string | null; seconds: number; known: number; teaches: number }>(
      `SELECT id, language, teaches, total(seconds) AS seconds, total(seconds) FILTER (WHERE EXISTS
         (SELECT 1 FROM model_segments m WHERE model_id = ? AND m.segment_id = s.segment_id)) AS known
       FROM recordings JOIN summaries s ON recording_id = id
       WHERE binned IS NULL AND stage IN ('corrected', 'reviewed') GROUP BY id, language`,
    )
    .all(latest?.id ?? '')
    .filter(({ language }) => isCommunityLanguage(language, tag));
  const sum = (some: typeof rows, column: 'seconds' | 'known') => some.reduce((all, row) => all + row[column], 0);
  const teaching = rows.filter(({ teaches }) => teaches);
  const seconds = sum(teaching, 'seconds');
  const newSeconds = seconds - sum(teaching, 'known');
  const enough = Math.min(mostNew, Math.max(leastNew, (latest?.learnedSeconds ?? 0) / 5));
  const current = currentModel(vault)?.id;
  return {
    seconds,
    newSeconds,
    leastSeconds,
    suggested: seconds >= leastSeconds && newSeconds >= enough,
    recordings: [...Map.groupBy(rows, ({ id }) => id)].map(([id, own]) => ({ id, seconds: sum(own, 'seconds') })),
    models: models.map(({ id, version, created, learnedSeconds, heldBack, comparison }) => ({
      version,
      created,
      learnedSeconds,
      heldBack,
      worse: comparison?.worse ?? false,
      inUse: id === current,
    })),
  };
}
