/** Restrictions and erasures, which are known by digests. */
import { fileBar, rememberBars, setBars } from '../circles/bars.ts';
import { move } from '../circles/move.ts';
import { setBinned } from '../library/bin.ts';
import { belongingsOf } from '../project/belongings.ts';
import type { Project } from '../project/project.ts';
import { column } from '../project/vault.ts';
import { mergeTable } from './details.ts';
import { rowsOf } from './rows.ts';
import { mergeRegisters, Stamps } from './stamps.ts';

function mergeFlags(
  from: Project,
  to: Project,
  table: 'bars' | 'erasures',
  write: (digest: string, isSet: boolean) => unknown,
): void {
  const setIn = ({ vault }: Project) => new Set(column(vault, `SELECT digest FROM ${table}`));
  const all = [...setIn(from).union(setIn(to))];
  const read = (place: Project) => {
    const [has, stamps] = [setIn(place), new Stamps(place)];
    return all.flatMap((digest) => {
      const [key, value] = [`${table} ${digest}`, has.has(digest)];
      return value || stamps.get(key) ? { key, value, isCareful: value, digest } : [];
    });
  };
  mergeRegisters(from, to, read, ({ digest, value }) => write(digest, value));
}

/** A stick follows a release. A laptop does not: only its own keeper takes a recording out of a circle. */
export function mergeBars(from: Project, to: Project, isStick: boolean): void {
  mergeTable(from, to, 'letterboxes', 'bar');
  mergeFlags(from, to, 'bars', (digest, isSet) => (isSet || isStick) && setBars(to, [digest], isSet));
  if (!isStick) rememberBars(to, []);
}

export const mergeErasures = (from: Project, to: Project) =>
  mergeFlags(from, to, 'erasures', (digest, isSet) =>
    to.vault.db
      .prepare(isSet ? 'INSERT OR IGNORE INTO erasures VALUES (?)' : 'DELETE FROM erasures WHERE digest = ?')
      .run(digest),
  );

export const isErased = (place: Project, sha256: string) =>
  column(place.open, 'SELECT 1 FROM erasures WHERE digest = ?', fileBar(place, sha256)).length > 0;

/** What was erased on one laptop is erased from the stick, and on another laptop goes to the bin. */
export async function followErasures(place: Project, isStick: boolean): Promise<void> {
  const all = rowsOf(place.vault, 'SELECT id, sha256 FROM recordings') as { id: string; sha256: string }[];
  const erased = all.filter(({ sha256 }) => isErased(place, sha256));
  if (isStick && erased.length)
    await move({
      from: place,
      what: belongingsOf(
        place.vault,
        erased.map(({ id }) => id),
      ),
    });
  const stamps = new Stamps(place);
  for (const { id, sha256 } of isStick ? [] : erased) {
    // Only once, so that it can be taken out again.
    if (!stamps.get(`binned ${sha256}`)) setBinned(place.vault, id, true);
    stamps.note({ key: `binned ${sha256}`, value: true });
  }
}
