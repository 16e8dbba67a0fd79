/**
 * Moves recordings between vaults, or out of the project. Each vault first notes what is coming or going. The move
 * then happens in one step, when its id is added to the open vault's `handovers`. Whenever the process is killed,
 * `finishMoves` completes or undoes the rest, in each vault as it is next opened.
 */
import { randomUUID } from 'node:crypto';
import { explainedIn } from '../dictionary/meanings.ts';
import { postRefusals } from '../guardianship/consent-rules.ts';
import { sealExports } from '../guardianship/log.ts';
import { clearUploads } from '../import/uploads.ts';
import { forgetInJobs } from '../jobs/forget.ts';
import { LearningCache } from '../learning/cache.ts';
import { chooseCurrent, modelsMadeFrom, nextVersion } from '../learning/models.ts';
import { Refusal } from '../problem.ts';
import {
  type Belongings,
  deleteRows,
  departingSpeakers,
  filesOf,
  type Rows,
  readRows,
  removeUnlessKept,
} from '../project/belongings.ts';
import { verifiedChunks } from '../project/checksum.ts';
import type { Project } from '../project/project.ts';
import { findRecording, getRecording, isIntact } from '../project/recordings.ts';
import { checksumIn, column, keptFiles, type Vault } from '../project/vault.ts';
import { nameBar, rememberBars, setBars } from './bars.ts';

interface Plan {
  /** Removed from the vault, unless its rows refer to them, once the move has been settled either way. */
  files: string[];
  /** Only in the vault that they leave. */
  leaving?: Belongings & { audio: string[]; wasLearned: boolean };
  /** The bars that the move lifts. */
  lifted?: string[];
}

export interface Move {
  from: Project;
  /** None, to erase. */
  to?: Project;
  what: Belongings;
  barred?: string[];
  lifted?: string[];
  /** Makes more files in `from`, and gives what adds their rows in the very step of the move. */
  extra?(note: (file: string) => void): Promise<() => void>;
  /** Changes to `from` that are to travel with the move. */
  before?(): void;
}

/** Nobody else may be at work, though an app may go on editing. */
export async function move({ from, to, what, barred = [], lifted = [], extra, before }: Move): Promise<void> {
  const id = randomUUID();
  const [source, target, open] = [from.vault, to?.vault, from.open];
  const recordings = what.recordings.map((own) => getRecording(source, own));
  const twin = target && recordings.find(({ sha256 }) => findRecording(target, 'sha256', sha256));
  if (twin) throw new Refusal('twin', `${twin.title}: the same sound is already there. Erase one of the two first`);
  const { kept, derived } = filesOf(source, what);
  const leaving = {
    ...what,
    audio: recordings.map(({ sha256 }) => sha256),
    wasLearned: modelsMadeFrom(source, what.recordings).length > 0,
  };
  const plan: Plan = { files: [...kept, ...derived], leaving, lifted };
  const note = (vault: Vault, own: Plan) =>
    vault.db.prepare('INSERT OR REPLACE INTO moves VALUES (?, ?, NULL)').run(id, JSON.stringify(own));
  try {
    note(source, plan);
    if (target) {
      note(target, { files: kept });
      for (const file of kept) copyVerified(source, target, file);
    }
    const addExtra = await extra?.((file) => note(source, { ...plan, files: [...plan.files, file] }));
    // The write lock is held from reading the rows to deleting them, so no edit can fall between.
    source.db
      .transaction(() => {
        before?.();
        addExtra?.();
        const parcel = target && JSON.stringify(readRows(source, { ...what, ...explainedIn(from, what.recordings) }));
        open.db
          .transaction(() => {
            target?.db.prepare('UPDATE moves SET parcel = ? WHERE id = ?').run(parcel, id);
            open.db.prepare('INSERT INTO handovers VALUES (?)').run(id);
            setBars(from, barred, true);
            setBars(from, lifted, false);
          })
          .immediate();
        depart(from, leaving);
      })
      .immediate();
  } finally {
    if (to) finishMoves(to);
    finishMoves(from);
  }
}

/** The copy is read back, since the original is about to be removed. */
export function copyVerified(from: Vault, to: Vault, file: string): void {
  const sha256 = checksumIn(file)!;
  using source = from.read(file);
  to.write(file, verifiedChunks(source, sha256, 'this file is damaged. Restore it from a backup first'));
  if (!isIntact(to, { file, sha256 }))
    throw new Error(`${source.name}: its copy could not be read back. Check the disk`);
}

function depart(project: Project, given: Belongings): void {
  const leaving = { ...given, ...explainedIn(project, given.recordings) };
  forgetInJobs(project.vault, leaving.recordings);
  sealExports(project, leaving.recordings);
  // Circles that are locked have yet to hear of these refusals.
  for (const name of project.circle ? [] : departingSpeakers(project.vault, leaving)) {
    postRefusals(project.vault, project.open, name, nameBar(project, name));
  }
  deleteRows(project.vault, leaving);
  chooseCurrent(project.vault);
}

function arrive(project: Project, parcel: Rows): void {
  const { vault } = project;
  const { db } = vault;
  db.pragma('defer_foreign_keys = ON');
  for (const [table, rows] of parcel.filter(([, rows]) => rows.length)) {
    const names = Object.keys(rows[0]!);
    const conflict = ['speakers', 'notices', 'holds', 'consents', 'meanings'].includes(table) ? 'OR REPLACE' : '';
    const insert = db.prepare(
      `INSERT ${conflict} INTO ${table} (${names}) VALUES (${names.map((name) => `@${name}`)})`,
    );
    for (const row of rows) {
      if (table === 'models') row.version = nextVersion(project);
      for (const blob of ['photo', 'print'])
        if (row[blob]) row[blob] = Buffer.from((row[blob] as { data: number[] }).data);
      insert.run(row);
    }
  }
  chooseCurrent(vault);
}

/** No move may be under way. */
export function finishMoves(project: Project): void {
  const { vault, open } = project;
  const moves = vault.db.prepare<[], { id: string; plan: string; parcel: string | null }>('SELECT * FROM moves');
  for (const { id, plan, parcel } of moves.all()) {
    const { files, leaving, lifted = [] } = JSON.parse(plan) as Plan;
    const happened = column(open, 'SELECT 1 FROM handovers WHERE id = ?', id).length > 0;
    const change = vault.db.transaction(() => {
      if (leaving) depart(project, leaving);
      else if (column(vault, 'SELECT 1 FROM moves WHERE id = ? AND parcel NOT NULL', id).length) {
        arrive(project, JSON.parse(parcel!));
      }
      // What is left to do names no recording, so it is safe to repeat if the recording comes back.
      const rest = {
        files,
        lifted,
        leaving: leaving && { ...leaving, recordings: [], models: [], speakers: [], persons: [] },
      };
      vault.db.prepare('UPDATE moves SET plan = ?, parcel = NULL WHERE id = ?').run(JSON.stringify(rest), id);
    });
    if (happened) change.immediate();
    removeUnlessKept(vault, files);
    vault.removeUnfinished();
    if (happened && leaving) {
      rememberBars(project, lifted);
      scrub(project, leaving.audio, leaving.wasLearned);
    }
    vault.db.prepare('DELETE FROM moves WHERE id = ?').run(id);
  }
}

/** Deleting rows zeroes them, but a page that was once split can keep a stale copy. Only a rewrite is sure. */
function scrub({ vault }: Project, audio: string[], wasLearned: boolean): void {
  const kept = new Set(keptFiles(vault).map(vault.storedName));
  // Files that a killed import or run stored, and never came to add rows for.
  for (const { name } of [...vault.list('elan'), ...vault.list('models')]) if (!kept.has(name)) vault.remove(name);
  clearUploads(vault, (batch) => !column(vault, 'SELECT 1 FROM jobs WHERE instr(task, ?)', batch).length);
  if (wasLearned || LearningCache.hasHeard(vault, audio)) vault.removeCache();
  vault.db.exec('VACUUM');
}
