/** Brings recordings and their histories from one vault into another. Nothing is taken away from either. */
import { indexSpans, length, overlap } from '../formats/spans.ts';
import type { Project } from '../project/project.ts';
import { findRecording, type Recording } from '../project/recordings.ts';
import { appendRevisions, pointer, readSegments } from '../project/segments.ts';
import { column } from '../project/vault.ts';
import { untouched } from '../transcription/draft-recording.ts';
import { bringFile } from './files.ts';
import { endingsReader } from './rivals.ts';
import { insertRows, rowsOf } from './rows.ts';

/** The same audio may have been imported on both laptops, under two ids. Gives how many segments changed. */
export function mergeRecording(from: Project, to: Project, { id: theirs, sha256, file }: Recording): number {
  const [source, target] = [from.vault, to.vault];
  const known = findRecording(target, 'sha256', sha256);
  const id = known?.id ?? theirs;
  const own = (table: string, more = '') =>
    rowsOf(source, `SELECT * FROM ${table} WHERE recording_id = ? ${more}`, theirs).map((row): typeof row => ({
      ...row,
      recording_id: id,
    }));
  const ofSegments = (table: string) =>
    rowsOf(
      source,
      `SELECT t.* FROM ${table} t JOIN segments s ON s.id = segment_id WHERE recording_id = ? ORDER BY t.rowid`,
      theirs,
    );
  const versions = own('elan_versions', 'ORDER BY rowid');
  for (const name of [known ? null : file, ...versions.map((row) => row.file as string | null)]) {
    if (name) bringFile(from, to, name);
  }
  const merge = target.db.transaction(() => {
    const had = new Set(
      ['SELECT revisions.id FROM revisions', "SELECT 'passed ' || t.revision_id FROM passed_over t"].flatMap((query) =>
        column(target, `${query} JOIN segments s ON s.id = segment_id WHERE recording_id = ?`, id),
      ),
    );
    const revisions = ofSegments('revisions').filter((row) => !had.has(row.id as string));
    const passed = ofSegments('passed_over').filter((row) => !had.has(`passed ${row.revision_id}`));
    const touched = new Set([...revisions, ...passed].map((row) => row.segment_id as string));
    // Setting this makes SQLite go through every statement that is still open, and prepare each anew.
    if (!known || touched.size) target.db.exec('PRAGMA defer_foreign_keys = ON');
    if (!known) insertRows(target, 'recordings', rowsOf(source, 'SELECT * FROM recordings WHERE id = ?', theirs));
    const ofTouched = (table: string) => ofSegments(table).filter((row) => touched.has(row.segment_id as string));
    insertRows(
      target,
      'segments',
      own('segments').filter((row) => touched.has(row.id as string)),
    );
    insertRows(target, 'revisions', revisions);
    insertRows(target, 'passed_over', passed);
    insertRows(target, 'elan_versions', versions);
    insertRows(target, 'stand_ins', own('stand_ins'));
    const [endingsOf, point] = [endingsReader(target), pointer(target)];
    const heard = new Map(touched.size ? ofTouched('heard_words').map((row) => [row.segment_id, row]) : []);
    const words = [...touched].flatMap((segmentId) => {
      const [[current], row] = [endingsOf(segmentId), heard.get(segmentId)];
      if (current) point(id, current.revisionId, current);
      return row && row.text === current?.text ? [row] : [];
    });
    insertRows(target, 'heard_words', words, 'REPLACE');
    return touched.size;
  });
  const changed = merge.immediate();
  // Afterwards, so that text still travels where neither side has a sound copy.
  if (known?.file === file) bringFile(from, to, file);
  return changed;
}

/** Two laptops may each have drafted the same speech. A draft gives way to a person's text, or to one laptop's drafts. */
export function dropDoubledDrafts(project: Project, recordingId: string): void {
  const { vault } = project;
  const devices = new Map(
    rowsOf(
      vault,
      'SELECT segment_id, device FROM revisions JOIN segments s ON s.id = segment_id WHERE recording_id = ? AND parent_id IS NULL',
      recordingId,
    ).map((row) => [row.segment_id, row.device as string]),
  );
  const spare = new Set(
    column(
      vault,
      `SELECT id FROM current_segments WHERE recording_id = ? AND author GLOB 'Voicekeep (*' AND ${untouched}`,
      recordingId,
    ),
  );
  const live = readSegments(vault, recordingId).filter(({ deleted }) => !deleted);
  const overlapping = indexSpans(live);
  const doubled = live.filter(
    (own) =>
      spare.has(own.id) &&
      overlapping(own).some((other) => {
        const [ours, theirs] = [devices.get(own.id)!, devices.get(other.id)!];
        return (
          overlap(own, other) > Math.min(length(own), length(other)) / 2 &&
          (spare.has(other.id) ? theirs < ours : theirs !== ours)
        );
      }),
  );
  appendRevisions(
    project,
    recordingId,
    doubled.map((own) => ({ ...own, deleted: true })),
    'Voicekeep (exchange)',
  );
}
