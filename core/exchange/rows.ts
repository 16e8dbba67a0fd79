import { oncePerDatabase } from '../project/prepared.ts';
import { column, preparing, type Vault } from '../project/vault.ts';

export type Row = Record<string, unknown>;

const prepared = preparing();
const columnsOf = oncePerDatabase(() => new Map<string, string[]>());

export const rowsOf = (vault: Vault, query: string, ...values: unknown[]) =>
  prepared(vault, query).all(...values) as Row[];

/** Gives how many were new. */
export function insertRows(
  vault: Vault,
  table: string,
  rows: Row[],
  conflict: 'IGNORE' | 'REPLACE' = 'IGNORE',
): number {
  if (!rows.length) return 0;
  // By the target's own columns, since the rows come from a database that anyone may have changed.
  const names = columnsOf(vault).getOrInsertComputed(table, () =>
    column(vault, 'SELECT name FROM pragma_table_info(?) ORDER BY cid', table),
  );
  const insert = prepared(vault, `INSERT OR ${conflict} INTO ${table} VALUES (${names.map((name) => `@${name}`)})`);
  return rows.reduce((sum: number, row) => sum + insert.run(row).changes, 0);
}
