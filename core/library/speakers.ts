/** A speaker is known by name, whether added by hand or met in a transcript. One known only in a circle stays there. */
import { randomUUID } from 'node:crypto';
import type { Access } from '../circles/access.ts';
import { isOnHold, nameBar } from '../circles/bars.ts';
import { applyEdit } from '../editing/edits.ts';
import { consentRules, postRefusals } from '../guardianship/consent-rules.ts';
import { noticesIn } from '../guardianship/protocols.ts';
import { uses } from '../guardianship/uses.ts';
import type { Project } from '../project/project.ts';
import { column, getSetting, setSetting, type Vault } from '../project/vault.ts';
import { setDetails } from './details.ts';
import { homesOf, namesIn, refuseHeld } from './speaker-homes.ts';

/** `photo` is the size of their JPEG in bytes, or null. */
export function listSpeakers(access: Access): { name: string; photo: number | null; notice: string | null }[] {
  const notices = noticesIn(access.all);
  const sizes = new Map(
    access.all
      .toReversed()
      .flatMap(({ vault }) =>
        vault.db
          .prepare<[], [string, number]>('SELECT name, length(photo) FROM speakers WHERE photo NOT NULL')
          .raw()
          .all(),
      ),
  );
  const names = [...new Set(access.all.flatMap(namesIn))];
  return names.map((name) => ({ name, photo: sizes.get(name) ?? null, notice: notices.get(name) ?? null }));
}

const storedPhoto = (vault: Vault, name: string) =>
  column<Buffer | null>(vault, 'SELECT photo FROM speakers WHERE name = ?', name)[0] ?? undefined;

export function photoOf(access: Access, name: string): Uint8Array | undefined {
  return isOnHold(access.project, name)
    ? undefined
    : access.all.map(({ vault }) => storedPhoto(vault, name)).find(Boolean);
}

export interface SpeakerChange {
  name: string;
  /** Their name until now. Giving one speaker another's name makes them one. */
  was?: string;
  /** Null removes it. */
  photo?: Uint8Array | null;
  /** The circle that someone new is added to. */
  circle?: string;
}

export function saveSpeaker(access: Access, { name, was, photo, circle }: SpeakerChange, author: string): void {
  refuseHeld(access.project, [name]);
  for (const place of was === undefined ? [access.place(circle, 'worker')] : homesOf(access, was)) {
    const { vault } = place;
    vault.db
      .transaction(() => {
        if (was !== undefined && was !== name) rename(place, was, name, author);
        const kept = photo === undefined ? storedPhoto(vault, name) : photo;
        vault.db.prepare('INSERT OR REPLACE INTO speakers VALUES (?, ?)').run(name, kept ?? null);
      })
      .immediate();
  }
  for (const own of access.circles) followRenames(own);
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
  const photo = storedPhoto(project.vault, was);
  if (photo) db.prepare('INSERT OR REPLACE INTO speakers VALUES (?, ?)').run(name, photo);
  db.prepare('DELETE FROM speakers WHERE name = ?').run(was);
  db.prepare('UPDATE OR REPLACE notices SET speaker = ? WHERE speaker = ?').run(name, was);
  // Undo can bring the old name back.
  if (!project.circle) postRefusals(project.vault, project.open, was, nameBar(project, was));
  mergeConsent(project, was, name);
  if (!project.circle) db.prepare('INSERT INTO renames (was, name) VALUES (?, ?)').run(nameBar(project, was), name);
}

/** Where one of two who become one has said no, that stands. */
function mergeConsent(project: Project, was: string, name: string): void {
  const { vault } = project;
  const before = consentRules(project, [vault]);
  const hasSpoken = (who: string, use: string) =>
    column(vault, 'SELECT 1 FROM consents WHERE speaker = ? AND use = ? AND recording_id IS NULL', who, use).length > 0;
  const refused = uses.filter((use) => [was, name].some((who) => hasSpoken(who, use) && !before(who, null, use)));
  vault.db.prepare('UPDATE consents SET speaker = ? WHERE speaker = ?').run(name, was);
  const after = consentRules(project, [vault]);
  const refuse = vault.db.prepare("INSERT INTO consents VALUES (?, ?, NULL, ?, 0, 'written', '', NULL, '', ?)");
  for (const use of refused) if (after(name, null, use)) refuse.run(randomUUID(), name, use, new Date().toISOString());
}

/** A circle takes up the names changed while it was locked, so that consent reaches it. Its own refusals go out. */
export function followRenames(circle: Project): void {
  const { vault, open } = circle;
  const renames = open.db.prepare<[number], { n: number; was: string; name: string }>(
    'SELECT * FROM renames WHERE n > ? ORDER BY n',
  );
  const [last] = column<number>(open, 'SELECT coalesce(max(n), 0) FROM renames');
  vault.db
    .transaction(() => {
      for (const { was, name } of renames.all(Number(getSetting(vault, 'seen_rename') ?? last))) {
        for (const own of namesIn(circle))
          if (own !== name && nameBar(circle, own) === was) rename(circle, own, name, 'Voicekeep');
      }
      setSetting(vault, 'seen_rename', `${last}`);
    })
    .immediate();
  const refusing = column(vault, 'SELECT DISTINCT speaker FROM consents WHERE NOT given AND recording_id IS NULL');
  const known = refusing.length ? namesIn({ ...circle, vault: open, circle: undefined }) : [];
  for (const name of refusing.filter((own) => known.includes(own))) postRefusals(vault, open, name, name);
}
