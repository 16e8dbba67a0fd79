import type { Database } from '../sqlite.ts';

/**
 * Makes something once for each connection, and forgets it with the connection. It is for statements that run once a
 * recording or a segment, since preparing one takes longer than running it.
 */
export function oncePerDatabase<T>(make: (db: Database.Database) => T): (vault: { db: Database.Database }) => T {
  const made = new WeakMap<Database.Database, T>();
  return ({ db }) => {
    return made.getOrInsertComputed(db, () => make(db));
  };
}
