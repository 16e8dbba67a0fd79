/** A person's changes to segments. Each edit is one step of undo. */
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { refuseHeld } from '../library/speaker-homes.ts';
import { Problem } from '../problem.ts';
import { oncePerDatabase } from '../project/prepared.ts';
import type { Project } from '../project/project.ts';
import { getRecording } from '../project/recordings.ts';
import { appendRevisions, type Revision, segmentReader, unmarked } from '../project/segments.ts';
import { shareVoice } from '../voices/stored.ts';
import { shareWords } from './heard-words.ts';

const text = z.string().max(100_000);
const name = z.string().min(1).max(200).nullable();

/** Only the fields that changed, so that it undoes nobody else's work. An id not seen before starts a segment. */
export const changeSchema = z
  .object({
    start: z.number().min(0),
    end: z.number().min(0),
    speaker: name,
    language: name,
    text,
    translations: z.array(z.object({ language: name, text })).max(50),
    wordTags: z.array(z.tuple([text, z.string().min(1).max(200)])).max(50_000),
    comment: text,
    draft: z.boolean(),
    reviewed: z.boolean(),
    flagged: z.boolean(),
    deleted: z.boolean(),
  })
  .partial()
  .extend({ id: z.uuid() });
export type Change = z.infer<typeof changeSchema>;

export interface Edit {
  /** Chosen by the sender, so that sending an edit twice applies it once. */
  id: string;
  batch?: string;
  changes: Change[];
}

const blank = {
  start: 0,
  end: 0,
  speaker: null,
  language: null,
  text: '',
  translations: [],
  wordTags: [],
  draft: false,
  ...unmarked,
};

const editQueries = oncePerDatabase((db) => ({
  find: db.prepare('SELECT 1 FROM edits WHERE id = ?'),
  dropUndone: db.prepare("UPDATE edits SET state = 'dropped' WHERE recording_id = ? AND state = 'undone'"),
  add: db.prepare("INSERT INTO edits VALUES (?, ?, ?, 'done', ?)"),
}));

export function applyEdit(project: Project, recordingId: string, edit: Edit, author: string): void {
  const { db } = project.vault;
  const read = segmentReader(project.vault);
  const { title } = getRecording(project.vault, recordingId);
  function revised(change: Change): Revision | [] {
    const current = read(change.id);
    if (current && current.recordingId !== recordingId)
      throw new Problem(`${title}: this segment is not one of its own`);
    if (change.speaker !== current?.speaker) refuseHeld(project, [change.speaker]);
    // Writing makes a segment a person's, and brings it back if it was deleted meanwhile.
    const written = change.text !== undefined && change.text !== current?.text;
    const next = { ...blank, ...current, ...(written && { draft: false, reviewed: false, deleted: false }), ...change };
    if (next.end < next.start) throw new Problem(`${title}: a segment cannot end before it starts`);
    return isDeepStrictEqual(next, current) ? [] : next;
  }
  const { find, dropUndone, add } = editQueries(project.vault);
  db.transaction(() => {
    if (find.get(edit.id)) return;
    const revisions = edit.changes.flatMap(revised);
    if (!revisions.length) return;
    const ids = reviseSegments(project, recordingId, revisions, author);
    dropUndone.run(recordingId);
    add.run(edit.id, recordingId, edit.batch ?? null, JSON.stringify(ids));
  }).immediate();
}

/** Appends revisions. Where they split or merge segments, the words heard go with their times. */
export function reviseSegments(project: Project, recordingId: string, revisions: Revision[], author: string): string[] {
  const read = segmentReader(project.vault);
  const moved = revisions.filter(({ id, start, end, deleted }) => {
    const before = read(id);
    return start !== before?.start || end !== before.end || deleted !== before.deleted;
  });
  const ids = appendRevisions(project, recordingId, revisions, author);
  if (moved.length) shareWords(project.vault, recordingId, moved);
  if (moved.length > 1)
    shareVoice(
      project.vault,
      moved.map(({ id }) => id),
    );
  return ids;
}
