/** A segment is a chain of revisions. Nothing is overwritten: even deleting one appends a revision. */
import { createHash, randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { fold } from '../text/matching.ts';
import { stageOf } from '../text/stage.ts';
import { tagsWithin } from '../text/word-tags.ts';
import type { Segment } from '../transcript.ts';
import { oncePerDatabase } from './prepared.ts';
import type { Project } from './project.ts';
import type { Vault } from './vault.ts';

export type Content = Required<Omit<Segment, 'words'>>;

export interface Revision extends Content {
  /** The segment's. */
  id: string;
  deleted: boolean;
  /** A second look has confirmed the text. */
  reviewed: boolean;
  /** It waits for an elder's attention. */
  flagged: boolean;
  comment: string;
}

export const unmarked = { deleted: false, reviewed: false, flagged: false, comment: '' };

export function contentOf(segment: Omit<Segment, 'words'>): Content {
  const { start, end, speaker, language, text, translations = [], wordTags = [], draft = false } = segment;
  return { start, end, speaker, language, text, translations, wordTags, draft };
}

/** The columns of a revision, but for its segment's id. */
export const revisionColumns =
  'start, end, speaker, language, text, translations, draft, deleted, reviewed, flagged, comment, word_tags';

const flagColumns = new Set(['draft', 'deleted', 'reviewed', 'flagged']);

/** Turns the columns that SQLite holds as JSON and as numbers back. Any others pass through. */
export function fromRow<Extra = unknown>(row: unknown): Revision & Extra {
  // Made in one go, since a long recording has thousands.
  const own: Record<string, unknown> = {};
  for (const name in row as object) {
    const value = (row as Record<string, string>)[name]!;
    if (name === 'word_tags') own.wordTags = JSON.parse(value);
    else own[name] = name === 'translations' ? JSON.parse(value) : flagColumns.has(name) ? !!value : value;
  }
  return own as Revision & Extra;
}

const ofRecording = oncePerDatabase((db) =>
  db.prepare(
    `SELECT id, ${revisionColumns} FROM current_segments
     WHERE recording_id = ? ORDER BY start, end, speaker, language, text`,
  ),
);

/** The current revision of each of a recording's segments, deleted ones too. */
export const readSegments = (vault: Vault, recordingId: string): Revision[] =>
  ofRecording(vault).all(recordingId).map(fromRow);

/** Gives a lookup of current revisions by segment id. */
export const segmentReader = oncePerDatabase((db) => {
  const query = db.prepare(
    `SELECT id, recording_id AS recordingId, ${revisionColumns} FROM current_segments WHERE id = ?`,
  );
  return (id: string) => {
    const row = query.get(id);
    return row ? fromRow<{ recordingId: string }>(row) : undefined;
  };
});

export const loginName = (): string => process.env.USER ?? process.env.USERNAME ?? 'unknown';

/** The next value of `segments.changed` in the recording `@recordingId`. */
export const nextChange = '(SELECT coalesce(max(changed), 0) + 1 FROM segments WHERE recording_id = @recordingId)';

/** Gives what makes a revision its segment's current one, within a transaction. */
export const pointer = oncePerDatabase((db) => {
  const point = db.prepare(
    `INSERT INTO segments VALUES (@id, @recordingId, @revisionId, ${nextChange})
     ON CONFLICT (id) DO UPDATE SET revision_id = excluded.revision_id, changed = excluded.changed`,
  );
  const summarise = db.prepare(
    `INSERT INTO summaries
     VALUES (@recordingId, @id, @start, @end - @start, @stage, @flagged, @speaker, @language, @exact, @loose)`,
  );
  const forget = db.prepare('DELETE FROM summaries WHERE recording_id = @recordingId AND segment_id = @id');
  return (recordingId: string, revisionId: string, revision: Revision): void => {
    const texts = [revision.text, ...revision.translations.map(({ text }) => text)].join('\n');
    const summary = { stage: stageOf(revision), exact: fold(texts, { diacritics: true }), loose: fold(texts) };
    const row = { ...revision, recordingId, revisionId, flagged: +revision.flagged, ...summary };
    for (const statement of [point, forget]) statement.run(row);
    if (!revision.deleted) summarise.run(row);
  };
});

const appending = oncePerDatabase((db) => ({
  parentOf: db.prepare<[string], string>('SELECT revision_id FROM segments WHERE id = ?').pluck(),
  insert: db.prepare(
    `INSERT INTO revisions VALUES (@revisionId, @id, @parentId, @author, @device, @created,
       ${revisionColumns.replace(/\w+/g, '@$&')})`,
  ),
}));

/** Makes each revision its segment's current one, and gives the revisions' ids. A new id starts a segment. */
export function appendRevisions(project: Project, recordingId: string, revisions: Revision[], author?: string) {
  const { db } = project.vault;
  const credit = {
    author: author || loginName(),
    // Tells laptops apart without giving their names away.
    device: createHash('sha256').update(`${project.settings.id} ${hostname()}`).digest('hex').slice(0, 16),
    created: new Date().toISOString(),
  };
  const [{ parentOf, insert }, point] = [appending(project.vault), pointer(project.vault)];
  const append = (revision: Revision) => {
    const { id, text, translations, draft, deleted, reviewed, flagged } = revision;
    const ids = { recordingId, revisionId: randomUUID(), parentId: parentOf.get(id) ?? null };
    const flags = { draft: +draft, deleted: +deleted, reviewed: +reviewed, flagged: +flagged };
    // A tag would otherwise keep a word that has left the text, perhaps for a passage that is later withheld.
    const json = {
      translations: JSON.stringify(translations),
      word_tags: JSON.stringify(tagsWithin(text, revision.wordTags)),
    };
    point(recordingId, ids.revisionId, revision);
    insert.run({ ...revision, ...ids, ...credit, ...flags, ...json });
    return ids.revisionId;
  };
  return db.transaction(() => revisions.map(append)).immediate();
}
