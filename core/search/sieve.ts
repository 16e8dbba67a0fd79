/**
 * Each recording's folded text, kept in memory for as long as its vault is open: about 25 MB for 200 hours. It rules
 * recordings out without reading them again. An index on the disk would be one more place for restricted words to linger.
 */
import { oncePerDatabase } from '../project/prepared.ts';
import type { Vault } from '../project/vault.ts';
import { fold } from '../text/matching.ts';

interface Folded {
  id: string;
  /** Its latest change. */
  changed: number | null;
  text?: string;
}

const kept = oncePerDatabase((db) => ({
  known: { stamp: '', recordings: [] as Folded[] },
  // It differs after a write by any connection, and on the next day, when a season may have ended.
  stamp: db
    .prepare<[], string>(
      "SELECT concat_ws(' ', data_version, total_changes(), date('now', 'localtime')) FROM pragma_data_version",
    )
    .pluck(),
  list: db.prepare<[], Folded>(
    `SELECT id, (SELECT max(changed) FROM segments WHERE recording_id = r.id) AS changed
     FROM hearable_recordings r WHERE binned IS NULL ORDER BY n DESC`,
  ),
  read: db
    .prepare<[string], string | null>('SELECT group_concat(loose, char(10)) FROM summaries WHERE recording_id = ?')
    .pluck(),
}));

/** It matches all folded text in which the query may be found, and some more. */
export function sieveFor(folded: string, wholeWords?: boolean): RegExp {
  // A word's spoken form lacks the invisible characters that its written form may have.
  const letters = [...folded].map(RegExp.escape).join(String.raw`\p{Cf}*`);
  // The letters come first, and then the cheapest test, since only so is the engine quick to skip what cannot match.
  const edges = wholeWords
    ? String.raw`(?![a-z])(?<![a-z]${letters})(?![\p{M}\p{L}\p{N}])(?<![\p{L}\p{N}]${letters})`
    : String.raw`(?!\p{M})`;
  return new RegExp(letters + edges, 'u');
}

/** Those that may be heard today, outside the bin, newest first, each with its text and translations, loosely folded. */
export function* foldedRecordings(vault: Vault): Generator<{ id: string; text: string }> {
  const { known, stamp, list, read } = kept(vault);
  const now = stamp.get()!;
  if (now !== known.stamp) {
    const earlier = new Map(known.recordings.map((own) => [own.id, own]));
    known.recordings = list
      .all()
      .map((own) => (earlier.get(own.id)?.changed === own.changed ? earlier.get(own.id)! : own));
    known.stamp = now;
  }
  for (const own of known.recordings) {
    own.text ??= read.get(own.id) ?? '';
    yield { id: own.id, text: own.text };
  }
}

/** The ids of those that may have this text. */
export function mayHave(vault: Vault, query: string, wholeWords?: boolean) {
  const sieve = sieveFor(fold(query), wholeWords);
  return foldedRecordings(vault).flatMap(({ id, text }) => (sieve.test(text) ? [id] : []));
}
