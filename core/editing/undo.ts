/** Undo and redo append revisions too, so they work across restarts and lose nothing. */
import { isDeepStrictEqual } from 'node:util';
import type { Project } from '../project/project.ts';
import { fromRow, type Revision, revisionColumns, segmentReader } from '../project/segments.ts';
import type { Vault } from '../project/vault.ts';
import { reviseSegments } from './edits.ts';

type Direction = 'undo' | 'redo';

interface StoredEdit {
  id: string;
  recordingId: string;
  revisions: string;
}

const columns = 'id, recording_id AS recordingId, revisions';
/** Fields that only make sense together. */
const groups: (keyof Revision)[][] = [
  ['start', 'end'],
  ['text', 'draft', 'reviewed'],
  ['speaker'],
  ['language'],
  ['translations'],
  ['wordTags'],
  ['comment'],
  ['flagged'],
  ['deleted'],
];

function nextEdit({ db }: Vault, recordingId: string, direction: Direction): StoredEdit | undefined {
  const which = direction === 'undo' ? "'done' ORDER BY rowid DESC" : "'undone' ORDER BY rowid";
  return db
    .prepare<[string], StoredEdit>(`SELECT ${columns} FROM edits WHERE recording_id = ? AND state = ${which} LIMIT 1`)
    .get(recordingId);
}

export function undoState(vault: Vault, recordingId: string): Record<Direction, boolean> {
  return { undo: !!nextEdit(vault, recordingId, 'undo'), redo: !!nextEdit(vault, recordingId, 'redo') };
}

/** Takes one step in a recording, and gives the ids of the segments that changed. */
export function step(project: Project, recordingId: string, direction: Direction, author: string): string[] {
  const run = project.vault.db.transaction(() => {
    const edit = nextEdit(project.vault, recordingId, direction);
    return edit ? replay(project, edit, direction, author) : [];
  });
  return run.immediate();
}

export function undoBatch(project: Project, batch: string, author: string): void {
  const { db } = project.vault;
  const edits = db.prepare<[string], StoredEdit>(`SELECT ${columns} FROM edits WHERE batch = ? AND state = 'done'`);
  db.transaction(() => {
    for (const edit of edits.all(batch)) replay(project, edit, 'undo', author);
  }).immediate();
}

function replay(project: Project, edit: StoredEdit, direction: Direction, author: string): string[] {
  const { db } = project.vault;
  const query = db.prepare(
    `SELECT segment_id AS id, parent_id AS parent, ${revisionColumns} FROM revisions WHERE id = ?`,
  );
  const read = segmentReader(project.vault);
  const revisions = (JSON.parse(edit.revisions) as string[]).map((id) => {
    const after = fromRow<{ parent: string | null }>(query.get(id));
    const before = after.parent ? fromRow(query.get(after.parent)) : { ...after, deleted: true };
    return direction === 'undo' ? moveOn(read(after.id)!, after, before) : moveOn(read(after.id)!, before, after);
  });
  reviseSegments(project, edit.recordingId, revisions, author);
  db.prepare('UPDATE edits SET state = ? WHERE id = ?').run(direction === 'undo' ? 'undone' : 'done', edit.id);
  return revisions.map(({ id }) => id);
}

/** Changes what differs between `from` and `to`, except where a person's work has come in since. */
function moveOn(current: Revision, from: Revision, to: Revision): Revision {
  const next = { ...current };
  for (const group of groups) {
    const same = (a: Revision, b: Revision) => group.every((field) => isDeepStrictEqual(a[field], b[field]));
    const untouched = same(current, from) || (group.includes('text') && current.draft);
    if (!same(from, to) && untouched) Object.assign(next, Object.fromEntries(group.map((field) => [field, to[field]])));
  }
  // Text that was written into a segment since, by an import, keeps it alive.
  if (!current.deleted && !current.draft && current.text !== from.text) next.deleted = false;
  return next;
}
