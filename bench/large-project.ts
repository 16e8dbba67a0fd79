/**
 * Projects of any size, in a made-up language. The sound is one story over and over, as low-rate MP3, which keeps
 * 200 hours under 1 GB. Each is built once and kept in the work folder. It needs ffmpeg.
 */
import { hash, randomUUID } from 'node:crypto';
import {
  constants,
  copyFileSync,
  existsSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { storeWords } from '../core/editing/heard-words.ts';
import { writeTranscript } from '../core/formats/write.ts';
import { importPaths } from '../core/import/import.ts';
import { prepareSound } from '../core/listening/prepare.ts';
import { createProject, openProject, type Project } from '../core/project/project.ts';
import { insertRecording, listRecordings } from '../core/project/recordings.ts';
import { readSegments } from '../core/project/segments.ts';
import { Random } from '../native-models/training/random.ts';
import { ffmpeg } from './command.ts';
import { contactWord, ownWord, sentence } from './made-up-text.ts';
import { work } from './places.ts';

const segmentSeconds = 3.6;
const segmentsInStory = 19;
export const longTitle = 'The long one';
/** Each has one story in a hundred, and every other one has only drafts. */
export const speakerOf = (story: number) => `Speaker ${story % 100}`;

function sound(segments: number): Buffer {
  const path = join(work, `${segments}-segments.mp3`);
  const story = join(import.meta.dirname, '../test/fixtures/speech/story.opus');
  const plain = '-ar 8000 -ac 1 -b:a 8k -write_xing 0 -id3v2_version 0'.split(' ');
  ffmpeg('-stream_loop', '-1', '-i', story, '-t', `${Math.min(segments, 100) * segmentSeconds}`, ...plain, path);
  const piece = readFileSync(path);
  rmSync(path);
  return Buffer.concat(Array(Math.ceil(segments / 100)).fill(piece));
}

/** An MP3, which its ID3v1 tag makes unlike any other, and an ELAN file. */
function writeStory(folder: string, title: string, audio: Buffer, story: number, length: number): void {
  const random = new Random(story, length);
  const segments = Array.from({ length }, (_, i) => ({
    ...{ start: segmentSeconds * i, end: segmentSeconds * i + 3.2, speaker: speakerOf(story), language: null },
    ...{ text: sentence(random, ownWord, 60_000), words: [], draft: story % 2 === 1 },
    translations: story % 2 ? [] : [{ language: 'fr', text: sentence(random, contactWord, 20_000) }],
  }));
  const audioPath = join(folder, `${title}.mp3`);
  writeFileSync(audioPath, Buffer.concat([audio, Buffer.from(`TAG${title}`.padEnd(128, '\0'))]));
  const place = { audioPath, outputFolder: folder, portable: true };
  writeFileSync(join(folder, `${title}.eaf`), writeTranscript({ segments }, 'eaf', place));
}

/** Those numbered from `first`, of about a minute each. */
export function writeStories(folder: string, first: number, count: number): string {
  mkdirSync(folder, { recursive: true });
  const audio = sound(segmentsInStory);
  for (let n = first; n < first + count; n++) writeStory(folder, `Story ${n}`, audio, n, segmentsInStory);
  return folder;
}

/** As an import would, but without playing each through. */
function addSound({ vault }: Project, sourcePath: string, duration: number): void {
  const sha256 = hash('sha256', readFileSync(sourcePath));
  const file = `audio/${sha256}.mp3`;
  vault.write(file, [readFileSync(sourcePath)]);
  insertRecording(vault, { id: randomUUID(), title: basename(sourcePath, '.mp3'), sha256, file, sourcePath, duration });
}

/** As a model leaves them, in drafts and in checked text alike. */
function timeWords({ vault }: Project, recordingId: string, random: Random): void {
  for (const { id, start, end, text } of readSegments(vault, recordingId)) {
    const words = text.split(' ').map((word, i, { length }) => {
      const at = (place: number) => start + ((end - start) * place) / length;
      return { start: at(i), end: at(i + 1), text: word, confidence: random.between(0.3, 1) };
    });
    storeWords(vault, recordingId, id, text, words);
  }
}

export interface LargeProject {
  count: number;
  folder: string;
  /** What it was imported from. */
  files: string;
  /** The id of its long recording. */
  long: string;
}

/** With 10,000 recordings it has 200 hours and 200,000 segments, and a twentieth of that is one recording. */
export async function largeProject(count: number): Promise<LargeProject> {
  const root = join(work, `scale-${count}`);
  const [folder, files, finished] = [join(root, 'project'), join(root, 'files'), join(root, 'long.txt')];
  if (!existsSync(finished)) {
    rmSync(root, { recursive: true, force: true });
    writeStories(files, 1, count - 1);
    writeStory(files, longTitle, sound(count), 0, count);
    createProject(folder, { language: 'Made-up', contact: ['fr'] });
    using project = openProject(folder);
    const { vault } = project;
    vault.db.pragma('synchronous = OFF');
    for (let n = 1; n < count; n++) addSound(project, join(files, `Story ${n}.mp3`), segmentsInStory * segmentSeconds);
    addSound(project, join(files, `${longTitle}.mp3`), count * segmentSeconds);
    for await (const result of importPaths(project, [files])) if ('failure' in result) throw new Error(result.failure);
    const [all, random] = [listRecordings(vault), new Random(count)];
    vault.db.transaction(() => {
      for (const { id } of all) timeWords(project, id, random);
    })();
    await prepareSound(vault, all.at(-1)!);
    writeFileSync(finished, all.at(-1)!.id);
  }
  // A newer format is taken up here, and not in what is timed.
  openProject(folder)[Symbol.dispose]();
  return { count, folder, files, long: readFileSync(finished, 'utf8') };
}

/** A copy to change. Files that are named by their content are never altered, so they are only linked. */
export function workingCopy({ folder }: LargeProject, copy: string): string {
  rmSync(copy, { recursive: true, force: true });
  for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const from = join(entry.parentPath, entry.name);
    const to = join(copy, relative(folder, from));
    mkdirSync(dirname(to), { recursive: true });
    if (/^[0-9a-f]{64}\b/.test(entry.name)) linkSync(from, to);
    else copyFileSync(from, to, constants.COPYFILE_FICLONE);
  }
  return copy;
}
