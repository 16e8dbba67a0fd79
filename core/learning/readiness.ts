/** Whether a project can learn, and whether it is worth doing so. */
import { defaultCommunityBase } from '../base-models/defaults.ts';
import type { BaseChoice } from '../base-models/open.ts';
import { isCommunityLanguage } from '../project/community-language.ts';
import { languageTag, type Project, type Settings, vaultsOf } from '../project/project.ts';
import { learningConsent, type Voiced } from '../project/teaching.ts';
import { currentModel, listModels, modelSegments } from './models.ts';

export const leastSeconds = 120;
/** With 10 minutes deep learning gains nothing. */
export const leastDeepSeconds = 30 * 60;
export const usualDeepHours = 8;
/** Learning again is suggested after a fifth more speech, within these bounds in seconds. */
const [leastNew, mostNew] = [120, 900];

export function baseOf({ base, layer }: Pick<Settings, 'base' | 'layer'>): BaseChoice {
  return { name: base ?? defaultCommunityBase.name, layers: layer ?? defaultCommunityBase.encoderLayers };
}

export function learningStatus(project: Project) {
  const { vault } = project;
  const models = listModels(vault);
  const latest = models.at(-1);
  const tag = languageTag(project);
  const known = JSON.stringify(latest ? modelSegments(vault, latest.id).map(({ id }) => id) : []);
  const mayLearn = learningConsent(project);
  const isChecked = "binned IS NULL AND stage IN ('corrected', 'reviewed')";
  type Row = Voiced & { id: string; language: string | null; seconds: number; known: number; teaches: number };
  const rows = vaultsOf(project)
    .flatMap(({ db }) =>
      db
        .prepare<[string], Row>(
          `SELECT id, id AS recordingId, speaker, speakers, language, teaches, seconds, 0 AS known
           FROM shown_recordings JOIN totals ON recording_id = id WHERE ${isChecked}
           UNION ALL SELECT r.id, r.id, speaker, speakers, language, teaches, 0, total(seconds)
           FROM json_each(?) learned CROSS JOIN segments s ON s.id = learned.value
             CROSS JOIN summaries m ON m.recording_id = s.recording_id AND segment_id = s.id
             JOIN shown_recordings r ON r.id = s.recording_id
           WHERE ${isChecked} GROUP BY r.n, language, speaker`,
        )
        .all(known),
    )
    .filter((row) => isCommunityLanguage(row.language, tag) && mayLearn(row));
  const sum = (some: typeof rows, column: 'seconds' | 'known') => some.reduce((all, row) => all + row[column], 0);
  const teaching = rows.filter(({ teaches }) => teaches);
  const seconds = sum(teaching, 'seconds');
  // To the millisecond, since the totals are rounded and these are not.
  const newSeconds = Math.max(0, Math.round(1000 * (seconds - sum(teaching, 'known'))) / 1000);
  const enough = Math.min(mostNew, Math.max(leastNew, (latest?.learnedSeconds ?? 0) / 5));
  const current = currentModel(vault)?.id;
  return {
    seconds,
    newSeconds,
    leastSeconds,
    mayLearnDeeply: seconds >= leastDeepSeconds,
    suggested: seconds >= leastSeconds && newSeconds >= enough,
    recordings: [...Map.groupBy(rows, ({ id }) => id)].map(([id, own]) => ({ id, seconds: sum(own, 'seconds') })),
    models: models.map(
      ({ id, version, created, learnedSeconds, heldBack, comparison, adapted, deep, leftOut, received }) => ({
        version,
        created,
        learnedSeconds,
        heldBack,
        adapted: adapted?.voices.length ?? 0,
        deep: !!deep,
        received: received ?? null,
        leftOut: leftOut ?? 0,
        worse: comparison?.worse ?? false,
        inUse: id === current,
      }),
    ),
  };
}
