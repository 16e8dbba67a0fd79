import type { Vault } from '../project/vault.ts';
import type { Stage } from '../text/stage.ts';
import type { Details } from './details.ts';

export interface LibraryEntry extends Required<Details>, Record<Stage, number> {
  id: string;
  duration: number;
  imported: string;
  binned: string | null;
  flags: number;
}

/** Newest first, the bin included, with the seconds at each stage. Speakers are those named, and those of its segments. */
export function library({ db }: Vault, only?: string): LibraryEntry[] {
  const stages = ['empty', 'draft', 'corrected', 'reviewed'].map(
    (stage) => `total(seconds) FILTER (WHERE stage = '${stage}') AS ${stage}`,
  );
  type Row = Omit<LibraryEntry, 'speakers'> & { speakers: string; heard: string };
  return db
    .prepare<string[], Row>(
      `SELECT id, title, duration, imported, speakers, date, place, dialect, genre, notes, teaches, binned, ${stages},
         total(flagged) AS flags, json_group_array(DISTINCT speaker) FILTER (WHERE speaker NOT NULL) AS heard
       FROM recordings LEFT JOIN summaries ON recording_id = id ${only ? 'WHERE id = ?' : ''}
       GROUP BY recordings.rowid ORDER BY recordings.rowid DESC`,
    )
    .all(...(only ? [only] : []))
    .map(({ speakers, heard, ...row }) => ({
      ...row,
      teaches: !!row.teaches,
      speakers: [...new Set<string>([...JSON.parse(speakers), ...JSON.parse(heard)])],
    }));
}
