/** A take is a recording in progress: a WAV file that grows as the samples come, and plays at any moment. */
import { createHash, randomUUID } from 'node:crypto';
import { z } from 'zod';
import { headerBytes, wavHeader } from '../audio/wav-header.ts';
import { barIfRestricted } from '../circles/bars.ts';
import { type Details, setDetails } from '../library/details.ts';
import { Problem, Refusal } from '../problem.ts';
import type { Project } from '../project/project.ts';
import { insertRecording, type Recording } from '../project/recordings.ts';
import { appendRevisions, contentOf, unmarked } from '../project/segments.ts';
import type { Vault } from '../project/vault.ts';

const [sampleRate, bits] = [48_000, 24];
export const takeFile = (id: string) => `takes/${id}.wav`;

export function startTake(vault: Vault, id: string, channels: number, details: Details): void {
  if (vault.sizeOf(takeFile(id)) === undefined) vault.write(takeFile(id), [wavHeader({ sampleRate, channels, bits })]);
  vault.db.prepare('INSERT OR IGNORE INTO takes VALUES (?, ?, ?)').run(id, channels, JSON.stringify(details));
}

/** `offset` is where in the take's samples these bytes belong, so sending them again adds nothing. */
export async function addToTake(vault: Vault, id: string, offset: number, bytes: Uint8Array): Promise<void> {
  const size = vault.sizeOf(takeFile(id));
  if (size === undefined) throw new Refusal('gone', `the take ${id} has ended`);
  const known = size - headerBytes - offset;
  if (known < 0) throw new Problem(`${takeFile(id)}: ${-known} bytes are missing before these`);
  if (known < bytes.length) await vault.append(takeFile(id), bytes.subarray(known));
}

/** A line of a text that was read aloud in a take. Of two readings with one number, the later counts. */
export const readLine = z.object({
  number: z.int(),
  start: z.number().min(0),
  end: z.number().min(0),
  text: z.string().max(100_000),
});
export type ReadLine = z.infer<typeof readLine>;

export function noteLine({ db }: Vault, id: string, line: ReadLine, author: string): void {
  const path = `$.lines.n${Math.abs(line.number)}`;
  db.prepare('UPDATE takes SET details = json_set(details, ?, json(?)) WHERE id = ?').run(
    path,
    JSON.stringify({ ...line, author }),
    id,
  );
}

function addLines(
  project: Project,
  { id, duration }: Recording,
  { speakers, lines = {} }: Details & { lines?: Record<string, ReadLine & { author: string }> },
): void {
  for (const { start, end, text, author } of Object.values(lines).filter(
    (own) => own.start < Math.min(own.end, duration),
  )) {
    const content = contentOf({
      start,
      end: Math.min(end, duration),
      text,
      speaker: speakers?.[0] ?? null,
      language: null,
    });
    appendRevisions(project, id, [{ ...content, ...unmarked, id: randomUUID() }], author);
  }
}

export function unfinishedTakes(vault: Vault): string[] {
  return vault.db.prepare<[], string>('SELECT id FROM takes').pluck().all();
}

/** Makes a take a recording, and gives its id; none if no sound came. It can be run again after a kill. */
export function finishTake(project: Project, id: string): string | undefined {
  const { vault } = project;
  const { db } = vault;
  const take = db.prepare<[string], { channels: number; details: string }>('SELECT * FROM takes WHERE id = ?').get(id);
  const stored = take && storeAudio(vault, id, take.channels);
  if (stored) barIfRestricted(project, stored.sha256);
  const recordingId = db
    .transaction(() => {
      db.prepare('DELETE FROM takes WHERE id = ?').run(id);
      if (!stored) return db.prepare<[string], string>('SELECT id FROM recordings WHERE id = ?').pluck().get(id);
      const recording = insertRecording(vault, { id, title: id, sourcePath: '', ...stored });
      if (recording.id !== id) return recording.id;
      setDetails(vault, id, JSON.parse(take.details));
      addLines(project, recording, JSON.parse(take.details));
      return recording.id;
    })
    .immediate();
  vault.remove(takeFile(id));
  return recordingId;
}

function storeAudio(vault: Vault, id: string, channels: number) {
  using source = vault.read(takeFile(id));
  const frameBytes = (channels * bits) / 8;
  const frames = Math.floor((source.size - headerBytes) / frameBytes);
  if (frames <= 0) return undefined;
  function* content() {
    yield wavHeader({ sampleRate, channels, bits }, frames * frameBytes);
    const end = headerBytes + frames * frameBytes;
    for (let at = headerBytes; at < end; at += 1 << 20) yield source.read(at, Math.min(1 << 20, end - at));
    yield new Uint8Array(end % 2); // RIFF pads a chunk to an even length
  }
  const sha256 = content()
    .reduce((hash, chunk) => hash.update(chunk), createHash('sha256'))
    .digest('hex');
  const file = `audio/${sha256}.wav`;
  vault.write(file, content());
  return { sha256, file, duration: frames / sampleRate };
}
