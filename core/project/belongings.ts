/** Everything in a vault that belongs to some recordings, speakers and models. Moving and erasing both go by this list. */
import { modelsMadeFrom } from '../learning/models.ts';
import { copyFile, framesFile, peaksFile } from '../listening/sound-cache.ts';
import { takeFile } from '../recording/takes.ts';
import { getRecording } from './recordings.ts';
import { among, column, keptFiles, type Vault } from './vault.ts';

export interface Belongings {
  recordings: string[];
  models: string[];
  /** Their consent and notice are copied, and are deleted unless something else in the vault is theirs. */
  speakers: string[];
  /** Those whose name, photo and hold go too. */
  persons: string[];
  /** Their meanings are copied, and those of `lastUses`, which nothing else in the vault has, are deleted. */
  words?: string[];
  lastUses?: string[];
}

const ofSegments = `segment_id IN (SELECT id FROM segments WHERE recording_id IN ${among})`;
const ofRecordings = `recording_id IN ${among}`;

/** Each table before those that refer to it. */
const tables: [table: string, by: keyof Belongings, where: string][] = [
  ['recordings', 'recordings', `id IN ${among}`],
  ['segments', 'recordings', ofRecordings],
  ['revisions', 'recordings', ofSegments],
  ['heard_words', 'recordings', ofSegments],
  ['heard_voices', 'recordings', ofSegments],
  ['pictures', 'recordings', ofSegments],
  ['passed_over', 'recordings', ofSegments],
  ['meanings', 'words', `word IN ${among}`],
  ...['summaries', 'voices', 'edits', 'elan_versions', 'consents', 'exports', 'stand_ins'].map(
    (table): (typeof tables)[number] => [table, 'recordings', ofRecordings],
  ),
  ['models', 'models', `id IN ${among}`],
  ['model_segments', 'models', `model_id IN ${among}`],
  ['consents', 'speakers', `recording_id IS NULL AND speaker IN ${among}`],
  ['notices', 'speakers', `speaker IN ${among}`],
  ['speakers', 'persons', `name IN ${among}`],
  ['holds', 'persons', `speaker IN ${among}`],
];

/** `totals` follows `summaries` by itself. */
export const belongingTables = new Set([...tables.map(([table]) => table), 'totals']);

export type Rows = [table: string, rows: Record<string, unknown>[]][];

export function readRows({ db }: Vault, what: Belongings): Rows {
  return tables.map(([table, by, where]) => {
    const order = table === 'summaries' ? '' : 'ORDER BY rowid';
    const query = db.prepare<[string], Record<string, unknown>>(`SELECT * FROM ${table} WHERE ${where} ${order}`);
    return [table, query.all(JSON.stringify(what[by] ?? []))];
  });
}

/** Those of whom nothing will be left in the vault. */
export function departingSpeakers(vault: Vault, { recordings, speakers, persons }: Belongings): string[] {
  if (!speakers.length) return [];
  const others = column(vault, `SELECT id FROM recordings WHERE id NOT IN ${among}`, JSON.stringify(recordings));
  const staying = new Set([...speakersIn(vault, others), ...column(vault, 'SELECT name FROM speakers')]);
  return speakers.filter((name) => persons.includes(name) || !staying.has(name));
}

export function deleteRows(vault: Vault, given: Belongings): void {
  const { db } = vault;
  const what = { ...given, speakers: departingSpeakers(vault, given), words: given.lastUses };
  db.pragma('defer_foreign_keys = ON');
  db.prepare(`DELETE FROM model_segments WHERE held_back AND ${ofSegments}`).run(JSON.stringify(what.recordings));
  for (const [table, by, where] of tables.toReversed()) {
    db.prepare(`DELETE FROM ${table} WHERE ${where}`).run(JSON.stringify(what[by] ?? []));
  }
}

const fileColumns: Record<string, string> = {
  recordings: 'file',
  elan_versions: 'file',
  models: 'file',
  consents: 'proof',
};

/** The files that rows refer to, and those that can be made again. */
export function filesOf(vault: Vault, what: Belongings): { kept: string[]; derived: string[] } {
  const kept = tables.flatMap(([table, by, where]) => {
    const name = fileColumns[table];
    if (!name) return [];
    return column(
      vault,
      `SELECT ${name} FROM ${table} WHERE ${name} NOT NULL AND ${where}`,
      JSON.stringify(what[by] ?? []),
    );
  });
  const recordings = what.recordings.map((id) => getRecording(vault, id));
  const derived = recordings.flatMap((recording) => [
    copyFile(recording),
    peaksFile(recording),
    framesFile(recording),
    takeFile(recording.id),
  ]);
  return { kept: [...new Set(kept)], derived };
}

export function removeUnlessKept(vault: Vault, files: string[]): void {
  const kept = new Set(keptFiles(vault));
  for (const file of files) if (!kept.has(file)) vault.remove(file);
}

/** For more than this many, one pass over all revisions is quicker than looking each segment's up. */
const fewRecordings = 100;

/** Every name that these recordings give a speaker, now or in their history. */
export function speakersIn(vault: Vault, recordings: string[]): string[] {
  const wanted = '(SELECT value FROM json_each(@recordings))';
  const history = recordings.length > fewRecordings ? 'revisions CROSS JOIN segments' : 'segments CROSS JOIN revisions';
  return column(
    vault,
    `WITH current AS (SELECT DISTINCT speaker FROM totals WHERE speaker NOT NULL AND recording_id IN ${wanted})
     SELECT speaker FROM current
     UNION SELECT speaker FROM ${history} ON segments.id = segment_id
       WHERE speaker NOT NULL AND speaker NOT IN current AND recording_id IN ${wanted}
     UNION SELECT json_each.value FROM recordings, json_each(speakers) WHERE recordings.id IN ${wanted}
     ORDER BY 1`,
    { recordings: JSON.stringify(recordings) },
  );
}

/** With their speakers, and the models that learned from them. */
export function belongingsOf(vault: Vault, recordings: string[], persons: string[] = []): Belongings {
  const speakers = [...new Set([...persons, ...speakersIn(vault, recordings)])];
  return { recordings, models: modelsMadeFrom(vault, recordings), speakers, persons };
}
