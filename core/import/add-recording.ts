import { randomUUID } from 'node:crypto';
import { parse } from 'node:path';
import type { Watch } from '../../native-models/progress.ts';
import { openAudio } from '../audio/decode.ts';
import type { ByteSource } from '../byte-source.ts';
import { barIfRestricted, fileBar, refuseBarred } from '../circles/bars.ts';
import { Refusal } from '../problem.ts';
import { checksum, verifiedChunks } from '../project/checksum.ts';
import type { Project } from '../project/project.ts';
import { findRecording, insertRecording, isIntact, type Recording } from '../project/recordings.ts';
import type { Files } from './files.ts';

export interface Added {
  recording: Recording;
  /** False when the project already had it. */
  added: boolean;
  /** A line for each way in which the file has lost sound. What there is has been kept. */
  faults: string[];
}

/** Copies audio into the vault unaltered, unless the same bytes are already there. */
export async function addRecording(project: Project, files: Files, path: string, watch: Watch = {}): Promise<Added> {
  const { vault } = project;
  using source = files.open(path);
  const sha256 = checksum(source);
  const store = (file: string) =>
    vault.write(file, verifiedChunks(source, sha256, 'the file changed while it was copied. Import it again'));

  const known = findRecording(vault, 'sha256', sha256);
  if (known) {
    vault.db.prepare('UPDATE recordings SET binned = NULL WHERE id = ? AND binned NOT NULL').run(known.id);
    if (!isIntact(vault, known)) {
      store(known.file);
      watch.onNotice?.(`${path}: the project's copy was missing or damaged, and has been restored from this file`);
    }
    return { recording: known, added: false, faults: [] };
  }

  refuseBarred(project, path, sha256);
  if (findRecording(project.open, 'sha256', sha256)) {
    throw new Refusal('twin', `${path}: this is already in the project, and open. Restrict it there`);
  }
  const { duration, faults } = await playThrough(source, watch);
  barIfRestricted(project, sha256);
  project.open.db.prepare('DELETE FROM erasures WHERE digest = ?').run(fileBar(project, sha256));
  const { name, ext } = parse(path);
  // Named by content and stored before its row: a kill in between leaves a file that the next import takes over.
  const file = `audio/${sha256}${/^\.\w{1,8}$/.test(ext) ? ext.toLowerCase() : ''}`;
  store(file);
  const recording = {
    id: randomUUID(),
    title: name.normalize(),
    sha256,
    file,
    sourcePath: files.absolute(path),
    duration,
  };
  const stored = insertRecording(vault, recording);
  return { recording: stored, added: stored.id === recording.id, faults };
}

/** Decodes all of it, so that a bad copy is found out while the recorder's card may still hold a good one. */
async function playThrough(source: ByteSource, { onNotice, signal }: Watch) {
  const faults: string[] = [];
  const audio = await openAudio(source, {
    onNotice: (line) =>
      /cut short|damaged/.test(line.slice(source.name.length)) ? faults.push(line) : onNotice?.(line),
  });
  let samples = 0;
  for await (const block of audio.blocks()) {
    signal?.throwIfAborted();
    samples += block.length;
  }
  return { duration: samples / audio.sampleRate, faults };
}
