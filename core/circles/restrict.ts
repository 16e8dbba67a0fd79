/** Restricting, releasing and erasing. Nobody else may be at work. */
import { existsSync } from 'node:fs';
import { listBackups } from '../backup/history.ts';
import { readdress } from '../exchange/letterbox.ts';
import { appendLog, type Exported, exportsOf } from '../guardianship/log.ts';
import { isUpload } from '../import/uploads.ts';
import { modelsMadeFrom } from '../learning/models.ts';
import { Refusal } from '../problem.ts';
import { belongingsOf, speakersIn } from '../project/belongings.ts';
import type { Project } from '../project/project.ts';
import { getRecording } from '../project/recordings.ts';
import { among, column } from '../project/vault.ts';
import type { Access, Circle } from './access.ts';
import { fileBar, isOnHold, nameBar } from './bars.ts';
import { type Move, move } from './move.ts';
import { settle } from './settle.ts';

/** What restricting cannot reach. */
export interface Copies {
  /** The files that were imported. `found` is whether one is there now. */
  sources: { path: string; found: boolean }[];
  exports: Exported[];
  /** Those that hold an open copy until they are next made. */
  backups: { folder: string; made: string }[];
  /** How many models moved with it, or were retired. */
  models: number;
}

function copiesOf(from: Project, ids: string[]): Copies {
  const { vault } = from;
  const list = JSON.stringify(ids);
  const paths = column(
    vault,
    `SELECT source_path FROM recordings WHERE source_path != '' AND id IN ${among}
     UNION SELECT path FROM elan_versions WHERE file NOT NULL AND recording_id IN ${among}`,
    list,
    list,
  );
  const [since] = column(vault, `SELECT min(imported) FROM recordings WHERE id IN ${among}`, list);
  return {
    sources: paths.map((path) =>
      isUpload(path)
        ? { path: path.split(/[\\/]/).slice(2).join('/'), found: false }
        : { path, found: existsSync(path) },
    ),
    exports: exportsOf(vault, ids),
    backups: from.circle ? [] : listBackups(from).filter(({ made }) => made >= since!),
    models: modelsMadeFrom(vault, ids).length,
  };
}

export function fileBars(project: Project, ids: string[]): string[] {
  const list = JSON.stringify(ids);
  const query = `SELECT sha256 FROM recordings WHERE id IN ${among}
    UNION SELECT sha256 FROM elan_versions WHERE sha256 NOT NULL AND recording_id IN ${among}`;
  return column(project.vault, query, list, list).map((sha256) => fileBar(project, sha256));
}

/** From the open vault, or by its keeper from another circle. */
export async function restrict(
  access: Access,
  from: Project,
  ids: string[],
  to: Circle,
  { persons, barred = [], ...more }: Pick<Move, 'extra' | 'before' | 'barred'> & { persons?: string[] } = {},
): Promise<Copies> {
  access.require(from, from.circle ? 'keeper' : 'worker');
  access.require(to, 'worker');
  const copies = copiesOf(from, ids);
  if (from.circle?.id === to.circle.id) return { ...copies, models: 0 };
  const what = belongingsOf(from.vault, ids, persons);
  // A circle's model may have learned from more of that circle, so it is retired there and does not travel.
  if (from.circle) what.models = [];
  const bars = [...barred, ...fileBars(from, ids)];
  await move({ ...more, from, to, what, barred: bars });
  readdress(from, to, bars);
  appendLog(to, { kind: 'restricted', by: access.name, count: ids.length });
  settle(access);
  return copies;
}

export async function release(
  access: Access,
  from: Project,
  ids: string[],
  persons: string[] = [],
  alsoBefore?: () => void,
): Promise<void> {
  access.require(from, 'keeper');
  if (!from.circle) throw new Refusal('gone', 'this recording is already open');
  if (speakersIn(from.vault, ids).some((name) => !persons.includes(name) && isOnHold(from, name))) {
    throw new Refusal('held', 'a speaker in this recording is on hold. Lift the hold first');
  }
  const what = { ...belongingsOf(from.vault, ids, persons), models: [] };
  const lifted = [...fileBars(from, ids), ...persons.map((name) => nameBar(from, name))];
  const before = () => {
    alsoBefore?.();
    from.vault.db.prepare(`DELETE FROM holds WHERE speaker IN ${among}`).run(JSON.stringify(persons));
    from.vault.db.prepare(`UPDATE recordings SET held = NULL WHERE id IN ${among}`).run(JSON.stringify(ids));
  };
  await move({ from, to: access.project, what, lifted, before });
  appendLog(from, { kind: 'released', by: access.name, count: ids.length });
  settle(access);
}

/** Erases a recording with all that was made from it, unless it has left the bin. */
export async function erase(access: Access, from: Project, id: string): Promise<void> {
  access.require(from, 'keeper');
  if (!column(from.vault, 'SELECT 1 FROM recordings WHERE id = ? AND binned NOT NULL', id).length) return;
  // So that an exchange does not bring it back.
  from.open.db
    .prepare('INSERT OR IGNORE INTO erasures VALUES (?)')
    .run(fileBar(from, getRecording(from.vault, id).sha256));
  await move({ from, what: belongingsOf(from.vault, [id]) });
  settle(access);
}
