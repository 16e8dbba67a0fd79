/** A speaker is known by name, whether added by hand or met in a transcript. */
import { randomUUID } from 'node:crypto';
import { applyEdit } from '../editing/edits.ts';
import type { Project } from '../project/project.ts';
import type { Vault } from '../project/vault.ts';
import { setDetails } from './details.ts';

/** `photo` is the size of their JPEG in bytes, or null. */
export function listSpeakers({ db }: Vault): { name: string; photo: number | null }[] {
  return db
    .prepare<[], { name: string; photo: number | null }>(
      `SELECT name, length(photo) AS photo FROM (
         SELECT name FROM speakers
         UNION SELECT DISTINCT speaker FROM summaries WHERE speaker NOT NULL
         UNION SELECT value FROM recordings, json_each(speakers)
       ) LEFT JOIN speakers USING (name)`,
    )
    .all();
}

export function photoOf({ db }: Vault, name: string): Uint8Array | undefined {
  return db.prepare<[string], Buffer>('SELECT photo FROM speakers WHERE name = ?').pluck().get(name) ?? undefined;
}

export interface SpeakerChange {
  name: string;
  /** Their name until now. Giving one speaker another's name makes them one. */
  was?: string;
  /** Null removes it. */
  photo?: Uint8Array | null;
}

export function saveSpeaker(project: Project, { name, was = name, photo }: SpeakerChange, author: string): void {
  const { vault } = project;
  vault.db
    .transaction(() => {
      const kept = photo === undefined ? (photoOf(vault, was) ?? photoOf(vault, name)) : photo;
      vault.db.prepare('DELETE FROM speakers WHERE name = ?').run(was);
      vault.db.prepare('INSERT OR REPLACE INTO speakers VALUES (?, ?)').run(name, kept ?? null);
      if (was !== name) rename(project, was, name, author);
    })
    .immediate();
}

function rename(project: Project, was: string, name: string, author: string): void {
  const { db } = project.vault;
  const named = db.prepare<[string], { id: string; speakers: string }>(
    'SELECT recordings.id, speakers FROM recordings, json_each(speakers) WHERE value = ?',
  );
  for (const { id, speakers } of named.all(was)) {
    const names = (JSON.parse(speakers) as string[]).map((own) => (own === was ? name : own));
    setDetails(project.vault, id, { speakers: [...new Set(names)] });
  }
  const spoken = db.prepare<[string], { id: string; recordingId: string }>(
    'SELECT segment_id AS id, recording_id AS recordingId FROM summaries WHERE speaker = ?',
  );
  for (const [recordingId, own] of Map.groupBy(spoken.all(was), (row) => row.recordingId)) {
    applyEdit(
      project,
      recordingId,
      { id: randomUUID(), changes: own.map(({ id }) => ({ id, speaker: name })) },
      author,
    );
  }
}
