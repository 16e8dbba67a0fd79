/** A segment is a chain of revisions. Nothing is overwritten: even deleting one appends a revision. */
import { createHash, randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import type { Segment } from '../transcript.ts';
import type { Project } from './project.ts';
import type { Vault } from './vault.ts';

export type Content = Required<Omit<Segment, 'words'>>;

export interface Revision extends Content {
  /** The segment's. */
  id: string;
  deleted: boolean;
}

export function contentOf(segment: Omit<Segment, 'words'>): Content {
  const { start, end, speaker, language, text, translations = [], draft = false } = segment;
  return { start, end, speaker, language, text, translations, draft };
}

/** The current revision of each of a recording's segments, deleted ones too. */
export function readSegments(vault: Vault, recordingId: string): Revision[] {
  type Row = Omit<Revision, 'translations' | 'draft' | 'deleted'> & { translations: string; draft: 0; deleted: 0 };
  return vault.db
    .prepare<[string], Row>(
      `SELECT id, start, end, speaker, language, text, translations, draft, deleted FROM current_segments
       WHERE recording_id = ? ORDER BY start, end, speaker, language, text`,
    )
    .all(recordingId)
    .map((row) => ({ ...row, translations: JSON.parse(row.translations), draft: !!row.draft, deleted: !!row.deleted }));
}

/** Makes each revision its segment's current one; an id not seen before starts a segment. */
export function appendRevisions(project: Project, recordingId: string, revisions: Revision[], author?: string): void {
  const { db } = project.vault;
  const credit = {
    author: author ?? process.env.USER ?? process.env.USERNAME ?? 'unknown',
    // Tells laptops apart without giving their names away.
    device: createHash('sha256').update(`${project.settings.id} ${hostname()}`).digest('hex').slice(0, 16),
    created: new Date().toISOString(),
  };
  const parentOf = db.prepare<[string], string>('SELECT revision_id FROM segments WHERE id = ?').pluck();
  const point = db.prepare(
    'INSERT INTO segments VALUES (?, ?, ?) ON CONFLICT (id) DO UPDATE SET revision_id = excluded.revision_id',
  );
  const insert = db.prepare(
    `INSERT INTO revisions VALUES (@revisionId, @id, @parentId, @author, @device, @created,
       @start, @end, @speaker, @language, @text, @translations, @draft, @deleted)`,
  );
  db.transaction(() => {
    for (const revision of revisions) {
      const ids = { revisionId: randomUUID(), parentId: parentOf.get(revision.id) ?? null };
      point.run(revision.id, recordingId, ids.revisionId);
      const flags = { draft: Number(revision.draft), deleted: Number(revision.deleted) };
      insert.run({ ...revision, ...ids, ...credit, ...flags, translations: JSON.stringify(revision.translations) });
    }
  }).immediate();
}
