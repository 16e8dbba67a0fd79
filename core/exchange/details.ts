/** All that travels beside recordings and their histories. Only what concerns the target's own recordings goes to it. */
import { isOnHold } from '../circles/bars.ts';
import { wordsIn } from '../dictionary/meanings.ts';
import { speakersIn } from '../project/belongings.ts';
import type { Project } from '../project/project.ts';
import { among, column } from '../project/vault.ts';
import { mergeConsent } from './consent.ts';
import { insertRows, type Row, rowsOf } from './rows.ts';
import { mergeRegisters } from './stamps.ts';

const fields = [
  ...'title speakers date place dialect genre notes teaches binned spelling'.split(' '),
  'not_before, season_from, season_to',
];
const isFilled = (field: string, value: unknown) =>
  field === 'teaches' ? !value : ![null, '', '[]'].includes(value as string);

function mergeRecordingDetails(from: Project, to: Project): void {
  const read = ({ vault }: Project) =>
    rowsOf(vault, 'SELECT * FROM recordings').flatMap((row) =>
      fields.map((field) => {
        const value = field.split(', ').map((name) => row[name]);
        return {
          key: `${row.sha256} ${field}`,
          value,
          isCareful: value.some((own) => isFilled(field, own)),
          field,
          sha256: row.sha256,
        };
      }),
    );
  // Notes written on both laptops are joined, on the side that would otherwise lose its own.
  mergeRegisters(from, to, read, ({ field, value, sha256 }, isTie) => {
    const [ours] =
      field === 'notes' && isTie ? column(to.vault, 'SELECT notes FROM recordings WHERE sha256 = ?', sha256) : [];
    const joined = ours ? [[...new Set(`${value[0]}\n${ours}`.split('\n'))].join('\n')] : value;
    return (
      to.vault.db
        .prepare(`UPDATE recordings SET (${field}) = (${value.map(() => '?')}) WHERE sha256 = ?`)
        .run(...joined, sha256).changes > 0
    );
  });
}

/** Each row of a table is one register. */
export function mergeTable(
  from: Project,
  to: Project,
  table: string,
  key: string,
  rules: { wants?(row: Row): boolean; isCareful?(row: Row): boolean } = {},
): void {
  const read = ({ vault }: Project) =>
    rowsOf(vault, `SELECT * FROM ${table}`).map((row) => ({
      key: `${table} ${row[key]}`,
      value: row,
      isCareful: rules.isCareful?.(row),
    }));
  mergeRegisters(
    from,
    to,
    read,
    ({ value }) => rules.wants?.(value) !== false && insertRows(to.vault, table, [value], 'REPLACE') > 0,
  );
}

function mergeTerms(from: Project, to: Project): void {
  mergeTable(from, to, 'settings', 'name', {
    wants: ({ name }) => ['letters', 'spelling', 'interface', 'terms'].includes(`${name}`),
  });
  mergeTable(from, to, 'permissions', 'id', { isCareful: ({ revoked }) => !!revoked });
  const read = ({ vault }: Project) =>
    ['licence', 'label'].map((kind) => {
      const value = rowsOf(vault, 'SELECT * FROM attachments WHERE kind = ? ORDER BY name', kind);
      return { key: kind, value, isCareful: value.length > 0 };
    });
  mergeRegisters(from, to, read, ({ key, value }) => {
    to.vault.db.prepare('DELETE FROM attachments WHERE kind = ?').run(key);
    insertRows(to.vault, 'attachments', value);
  });
}

export function mergeDetails(from: Project, to: Project, bring: (file: string) => void): void {
  const { vault } = to;
  mergeRecordingDetails(from, to);
  if (to.circle) mergeTable(from, to, 'holds', 'speaker');
  const names = new Set([
    '',
    ...speakersIn(vault, column(vault, 'SELECT id FROM recordings')),
    ...column(vault, 'SELECT speaker FROM holds UNION SELECT name FROM speakers'),
  ]);
  const isWanted = (name: unknown) => names.has(`${name}`) && (!!to.circle || !isOnHold(to, `${name}`));
  mergeTable(from, to, 'speakers', 'name', { wants: ({ name }) => isWanted(name), isCareful: ({ photo }) => !!photo });
  mergeTable(from, to, 'notices', 'speaker', { wants: ({ speaker }) => isWanted(speaker) });
  mergeConsent(from, to, isWanted, bring);
  mergeTable(from, to, 'pictures', 'segment_id', {
    wants: (row) => column(vault, 'SELECT 1 FROM segments WHERE id = ?', row.segment_id).length > 0,
  });
  mergeTable(from, to, 'texts', 'name');
  const meanings = rowsOf(
    from.vault,
    `SELECT * FROM meanings WHERE id NOT IN ${among}`,
    JSON.stringify(column(vault, 'SELECT id FROM meanings')),
  );
  const words = meanings.length ? wordsIn(to, [], true) : new Set();
  vault.db.transaction(insertRows)(
    vault,
    'meanings',
    meanings.filter(({ word }) => words.has(word)),
  );
  if (!to.circle) mergeTerms(from, to);
}
