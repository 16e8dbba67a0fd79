import type { Access } from '../circles/access.ts';
import type { Role } from '../circles/roles.ts';
import { noticesIn, type Protocol } from '../guardianship/protocols.ts';
import type { Vault } from '../project/vault.ts';
import type { Stage } from '../text/stage.ts';
import type { Details } from './details.ts';

export interface LibraryEntry extends Required<Details>, Record<Stage, number> {
  id: string;
  duration: number;
  imported: string;
  binned: string | null;
  flags: number;
  protocol: Protocol;
  /** Its protocol does not let it be heard today. */
  closed: boolean;
}

/** Newest first, the bin included, with the seconds at each stage. Speakers are those named, and those of its segments. */
export function library({ db }: Vault, only?: string): LibraryEntry[] {
  const stages = ['empty', 'draft', 'corrected', 'reviewed'].map(
    (stage) => `total(seconds) FILTER (WHERE stage = '${stage}') AS ${stage}`,
  );
  type Row = Omit<LibraryEntry, 'speakers' | 'protocol'> & { speakers: string; heard: string; protocol: string };
  return db
    .prepare<string[], Row>(
      `SELECT id, title, duration, imported, speakers, date, place, dialect, genre, notes, teaches, spelling, binned, ${stages},
         NOT EXISTS (SELECT 1 FROM hearable_recordings WHERE n = recordings.rowid) AS closed,
         json_object('notBefore', not_before,
           'season', iif(season_from IS NULL, NULL, json_object('from', season_from, 'to', season_to))) AS protocol,
         total(flags) AS flags, json_group_array(DISTINCT speaker) FILTER (WHERE speaker NOT NULL) AS heard
       FROM recordings LEFT JOIN totals ON recording_id = id WHERE held IS NULL ${only ? 'AND id = ?' : ''}
       GROUP BY recordings.rowid ORDER BY recordings.rowid DESC`,
    )
    .all(...(only ? [only] : []))
    .map(({ speakers, heard, ...row }) => ({
      ...row,
      teaches: !!row.teaches,
      closed: !!row.closed,
      protocol: JSON.parse(row.protocol),
      speakers: [...new Set<string>([...JSON.parse(speakers), ...JSON.parse(heard)])],
    }));
}

export interface Shelved extends LibraryEntry {
  circle: { id: string; name: string } | null;
  role: Role;
  notices: string[];
}

/** The recordings of every vault that is open, newest first. */
export function wholeLibrary(access: Access, only?: string): Shelved[] {
  const notices = noticesIn(access.all);
  const entries = access.all.flatMap((place) => {
    const where = {
      circle: place.circle ? { id: place.circle.id, name: place.circle.name } : null,
      role: access.roleIn(place),
    };
    return library(place.vault, only).map((entry) => ({
      ...entry,
      ...where,
      notices: [...new Set(entry.speakers.flatMap((name) => notices.get(name) ?? []))],
    }));
  });
  return entries.sort((a, b) => b.imported.localeCompare(a.imported));
}
