/** Withholds a passage: the original moves to a circle, and a copy with that passage silenced stands in for it. */
import { createHash, randomUUID } from 'node:crypto';
import { openAudio } from '../audio/decode.ts';
import { wavHeader } from '../audio/wav-header.ts';
import type { Span } from '../formats/spans.ts';
import { Problem } from '../problem.ts';
import type { Project } from '../project/project.ts';
import { findRecording, getRecording, type Recording } from '../project/recordings.ts';
import { appendRevisions, readSegments } from '../project/segments.ts';
import type { Vault } from '../project/vault.ts';
import type { Access, Circle } from './access.ts';
import { type Copies, restrict } from './restrict.ts';
import type { Links } from './stand-ins.ts';

export async function withhold(
  access: Access,
  id: string,
  passage: Span,
  to: Circle,
): Promise<Copies & { standIn: string }> {
  const { project } = access;
  const { vault } = project;
  const recording = getRecording(vault, id);
  if (!(passage.start >= 0 && passage.end > passage.start && passage.start < recording.duration)) {
    throw new Problem(
      `${recording.title}: a passage must start within its ${recording.duration.toFixed(1)} s, and end later`,
    );
  }
  const standIn = randomUUID();
  const before = () => vault.db.prepare("INSERT INTO stand_ins VALUES (?, ?, '{}')").run(id, standIn);
  const extra = async (note: (file: string) => void) => {
    const audio = await storeSilenced(vault, recording, passage, note);
    return () => addStandIn(project, id, { id: standIn, ...audio }, passage);
  };
  return { ...(await restrict(access, project, [id], to, { before, extra })), standIn };
}

/** As 24-bit mono WAV. It is decoded three times, so as to know its length and then its name before it is stored. */
async function storeSilenced(vault: Vault, recording: Recording, passage: Span, note: (file: string) => void) {
  using source = vault.read(recording.file);
  const audio = await openAudio(source);
  const { sampleRate } = audio;
  const [from, to] = [Math.floor(passage.start * sampleRate), Math.ceil(passage.end * sampleRate)];
  const length = Math.round(recording.duration * sampleRate);
  async function* content() {
    yield wavHeader({ sampleRate, channels: 1, bits: 24 }, 3 * length);
    let at = 0;
    for await (const block of audio.blocks()) {
      const bytes = Buffer.alloc(3 * Math.min(block.length, length - at));
      for (let i = 0; i < bytes.length / 3; i++, at++) {
        const level = at >= from && at < to ? 0 : Math.round(block[i]! * 2 ** 23);
        bytes.writeIntLE(Math.max(-(2 ** 23), Math.min(2 ** 23 - 1, level)), 3 * i, 3);
      }
      yield bytes;
    }
    yield new Uint8Array(3 * (length - at) + (length % 2));
  }
  const digest = createHash('sha256');
  for await (const chunk of content()) digest.update(chunk);
  const sha256 = digest.digest('hex');
  if (findRecording(vault, 'sha256', sha256)) {
    throw new Problem(`${recording.title}: a copy with this passage silenced is already in the project`);
  }
  const file = `audio/${sha256}.wav`;
  note(file);
  using stored = vault.create(file);
  for await (const chunk of content()) stored.write(chunk);
  stored.finish();
  return { sha256, file };
}

/** Notes, comments and history could quote the passage, so they stay with the original. */
function addStandIn(
  project: Project,
  original: string,
  copy: { id: string; sha256: string; file: string },
  passage: Span,
) {
  const { vault } = project;
  const same =
    'title, duration, speakers, date, place, dialect, genre, teaches, binned, not_before, season_from, season_to';
  const values = { ...copy, original, now: new Date().toISOString() };
  vault.db
    .prepare(
      `INSERT INTO recordings (id, sha256, file, source_path, imported, ${same})
       SELECT @id, @sha256, @file, '', @now, ${same} FROM recordings WHERE id = @original`,
    )
    .run(values);
  vault.db
    .prepare(
      `INSERT INTO consents SELECT @id || id, speaker, @id, use, given, form, '', proof, author, created
       FROM consents WHERE recording_id = @original`,
    )
    .run(values);
  const links: Links = {};
  const authorOf = vault.db.prepare<[string], string>('SELECT author FROM current_segments WHERE id = ?').pluck();
  for (const segment of readSegments(vault, original)) {
    if (segment.deleted || (segment.end > passage.start && segment.start < passage.end)) continue;
    const id = randomUUID();
    const [revision] = appendRevisions(project, copy.id, [{ ...segment, id, comment: '' }], authorOf.get(segment.id));
    links[id] = [segment.id, revision!];
  }
  vault.db.prepare('UPDATE stand_ins SET links = ? WHERE copy_id = ?').run(JSON.stringify(links), copy.id);
}
