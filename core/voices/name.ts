import { randomUUID } from 'node:crypto';
import { applyEdit } from '../editing/edits.ts';
import { Problem } from '../problem.ts';
import type { Project } from '../project/project.ts';
import { getRecording } from '../project/recordings.ts';
import { column } from '../project/vault.ts';
import { voicesOfRecording } from './stored.ts';

/** As one step of undo. It names the segments that have no speaker or, if there are none, those of the voice's usual one. */
export function nameVoice(project: Project, id: string, number: number, speaker: string | null, author: string): void {
  const { vault } = project;
  const voice = voicesOfRecording(vault, id).find((own) => own.number === number);
  if (!voice) throw new Problem(`${getRecording(vault, id).title}: there is no voice ${number}`);
  const query = `SELECT segment_id FROM summaries JOIN heard_voices USING (segment_id)
    WHERE recording_id = ? AND voice = ? AND speaker IS ?`;
  const changes = column(vault, query, id, number, voice.unnamed ? null : voice.speaker).map((segment) => ({
    id: segment,
    speaker,
  }));
  applyEdit(project, id, { id: randomUUID(), changes }, author);
}
