/** What learning can compute again: each segment's features, and the run in progress. */
import type { SavedRun } from '../../native-models/training/train.ts';
import type { Span } from '../formats/spans.ts';
import type { Vault } from '../project/vault.ts';
import type { Database } from '../sqlite.ts';

/** About 20 hours of speech. A run keeps all that it needs; the cap applies when it ends. */
const capBytes = 4e9;

export type GapLabel = Span & { language: string };

export class LearningCache implements Disposable {
  readonly #db: Database.Database;

  constructor(vault: Vault) {
    this.#db = vault.openCache();
    // The blobs have a table of their own, so that marking a segment as used does not rewrite them.
    this.#db.exec(`
      CREATE TABLE IF NOT EXISTS segments (key TEXT PRIMARY KEY, frames TEXT NOT NULL) STRICT;
      CREATE TABLE IF NOT EXISTS uses (key TEXT PRIMARY KEY, used INTEGER NOT NULL) STRICT;
      CREATE TABLE IF NOT EXISTS parts (key TEXT, part INTEGER, features BLOB NOT NULL, PRIMARY KEY (key, part)) STRICT;
      CREATE TABLE IF NOT EXISTS gaps (key TEXT PRIMARY KEY, labels TEXT NOT NULL) STRICT;
      CREATE TABLE IF NOT EXISTS notes (name TEXT, id TEXT, key TEXT, note TEXT, PRIMARY KEY (name, id)) STRICT;
      CREATE TABLE IF NOT EXISTS run (slot INTEGER PRIMARY KEY, key TEXT NOT NULL, state BLOB NOT NULL) STRICT`);
  }

  markUsed(keys: string[]): void {
    const mark = this.#db.prepare('INSERT OR REPLACE INTO uses VALUES (?, ?)');
    this.#db.transaction(() => {
      for (const key of keys) mark.run(key, Date.now());
    })();
  }

  /** The frames in each part of a segment, once all its parts are here. */
  frames(key: string): number[] | undefined {
    const json = this.#db.prepare<[string], string>('SELECT frames FROM segments WHERE key = ?').pluck().get(key);
    return json === undefined ? undefined : JSON.parse(json);
  }

  part(key: string, part: number): Uint8Array {
    const query = this.#db.prepare<[string, number], Buffer>('SELECT features FROM parts WHERE key = ? AND part = ?');
    return query.pluck().get(key, part)!;
  }

  putPart(key: string, part: number, features: Uint8Array): void {
    this.#db.prepare('INSERT OR REPLACE INTO parts VALUES (?, ?, ?)').run(key, part, features);
  }

  finishSegment(key: string, frames: number[]): void {
    this.#db.prepare('INSERT OR REPLACE INTO segments VALUES (?, ?)').run(key, JSON.stringify(frames));
  }

  /** What the machine made of the speech between a recording's segments. */
  gapLabels(key: string): GapLabel[] | undefined {
    const json = this.#db.prepare<[string], string>('SELECT labels FROM gaps WHERE key = ?').pluck().get(key);
    return json === undefined ? undefined : JSON.parse(json);
  }

  putGapLabels(key: string, labels: GapLabel[]): void {
    this.#db.prepare('INSERT OR REPLACE INTO gaps VALUES (?, ?)').run(key, JSON.stringify(labels));
  }

  notes(name: string): [id: string, note: string][] {
    return this.#db.prepare<[string], [string, string]>('SELECT id, note FROM notes WHERE name = ?').raw().all(name);
  }

  /** A note counts as a use of its key, so that `hasHeard` knows of it in a circle's cache too. */
  putNotes(name: string, notes: [id: string, key: string, note: string][]): void {
    const put = this.#db.prepare('INSERT OR REPLACE INTO notes VALUES (?, ?, ?, ?)');
    this.#db.transaction(() => {
      for (const note of notes) put.run(name, ...note);
      this.markUsed(notes.map(([, key]) => key));
    })();
  }

  savedRun(key: string): SavedRun {
    return {
      load: () => this.#db.prepare<[string], Buffer>('SELECT state FROM run WHERE key = ?').pluck().get(key),
      save: (state) => this.#db.prepare('INSERT OR REPLACE INTO run VALUES (0, ?, ?)').run(key, state),
    };
  }

  /** Drops the saved run, and the features used longest ago that do not fit under the cap. */
  tidy(cap = capBytes): void {
    this.#db.exec(`BEGIN;
      DELETE FROM run;
      DELETE FROM uses WHERE key IN (SELECT key FROM (
        SELECT key, sum(sum(length(features))) OVER (ORDER BY used DESC, key) AS total
        FROM uses JOIN parts USING (key) GROUP BY key) WHERE total > ${cap});
      DELETE FROM segments WHERE key NOT IN (SELECT key FROM uses);
      DELETE FROM notes WHERE key NOT IN (SELECT key FROM uses);
      DELETE FROM parts WHERE key NOT IN (SELECT key FROM uses);
      COMMIT`);
  }

  /** Whether the cache has anything from audio with these checksums. */
  static hasHeard(vault: Vault, audio: string[]): boolean {
    using cache = new LearningCache(vault);
    return audio.some((sha256) => cache.#db.prepare('SELECT 1 FROM uses WHERE instr(key, ?)').get(sha256));
  }

  [Symbol.dispose](): void {
    this.#db.close();
  }
}
