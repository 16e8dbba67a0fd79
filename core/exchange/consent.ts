/** Speakers' decisions. A speaker may have been renamed on one laptop while they decided on another. */
import { hash } from 'node:crypto';
import { nameBar } from '../circles/bars.ts';
import type { Project } from '../project/project.ts';
import type { Vault } from '../project/vault.ts';
import { insertRows, type Row, rowsOf } from './rows.ts';

const original = ({ id, speaker }: Row) => `${`${id}`.replace(/~\w+/, '')} ${speaker}`;

/** A decision that is there under another name is added under this one too. */
function addDecisions(vault: Vault, rows: Row[]): void {
  const ours = rowsOf(vault, 'SELECT id, speaker FROM consents');
  const [known, taken] = [new Set(ours.map(original)), new Set(ours.map(({ id }) => id))];
  const copyId = (row: Row) => `${row.id}`.replace(/(~\w+)?(?=\+?$)/, `~${hash('sha256', original(row)).slice(0, 8)}`);
  const added = rows.flatMap((row) =>
    known.has(original(row)) ? [] : { ...row, id: taken.has(row.id) ? copyId(row) : row.id },
  );
  vault.db.transaction(insertRows)(vault, 'consents', added);
}

/** A refusal under an old name holds under the new one. */
function followNames(from: Project, to: Project, isWanted: (name: string) => boolean): void {
  const { vault } = to;
  const add = vault.db.prepare(
    'INSERT INTO renames (was, name) SELECT @was, @name WHERE NOT EXISTS (SELECT 1 FROM renames WHERE was = @was AND name = @name)',
  );
  for (const row of rowsOf(from.vault, 'SELECT was, name FROM renames ORDER BY n'))
    if (isWanted(`${row.name}`)) add.run(row);
  for (const { was, name } of rowsOf(vault, 'SELECT was, name FROM renames ORDER BY n')) {
    const refusals = rowsOf(vault, 'SELECT * FROM consents WHERE NOT given').filter(
      ({ speaker }) => nameBar(to, `${speaker}`) === was,
    );
    if (refusals.length && isWanted(`${name}`))
      addDecisions(
        vault,
        refusals.map((row) => ({ ...row, speaker: name })),
      );
  }
}

export function mergeConsent(
  from: Project,
  to: Project,
  isWanted: (name: string) => boolean,
  bring: (file: string) => void,
): void {
  const recordings = new Map(
    rowsOf(to.vault, 'SELECT sha256, id FROM recordings').map(({ sha256, id }) => [sha256, id]),
  );
  const query = 'SELECT c.*, sha256 FROM consents c LEFT JOIN recordings r ON r.id = recording_id ORDER BY c.rowid';
  const incoming = rowsOf(from.vault, query).filter(({ speaker, recording_id, sha256 }) => {
    const isBar = /^[0-9a-f]{64}$/.test(`${speaker}`);
    return recording_id ? recordings.has(sha256) : isBar || isWanted(`${speaker}`);
  });
  for (const { proof } of incoming) if (proof) bring(`${proof}`);
  addDecisions(
    to.vault,
    incoming.map((row) => ({ ...row, recording_id: recordings.get(row.sha256) ?? null })),
  );
  if (!to.circle) followNames(from, to, isWanted);
}
