/** One recording's transcript, once the gate has let it out. */
import { existsSync } from 'node:fs';
import { basename, extname, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { writeWholeFile } from '../../native-models/whole-file.ts';
import { openFile } from '../byte-source.ts';
import { wordReader } from '../editing/segment-words.ts';
import { isElanFile, parseElan, readElanBytes } from '../formats/elan/document.ts';
import { originProperty } from '../formats/elan/draft-marks.ts';
import { type Original, type Patched, patchElan } from '../formats/elan/patch.ts';
import { readTranscript } from '../formats/elan/read.ts';
import { saveOutput } from '../formats/save-output.ts';
import { transcriptFile, writeTranscript } from '../formats/write.ts';
import { Problem } from '../problem.ts';
import { requireConversion } from '../spelling/spellings.ts';
import { recordingSpellings, spellingOf } from '../spelling/stored.ts';
import { respelled } from '../transcription/respell.ts';
import { checksum, verifiedChunks } from './checksum.ts';
import { addVersion, linkAnnotation, originOf, readVersions } from './elan-versions.ts';
import type { ExportOptions } from './export.ts';
import { pairSegments } from './pair-segments.ts';
import { languageTag, type Project } from './project.ts';
import type { Recording } from './recordings.ts';
import { contentOf, type Revision, readSegments } from './segments.ts';
import type { Vault } from './vault.ts';

/** Gives what writes one. It reads the whole project's settings once, and gives a notice if there is something to say. */
export function recordingExporter(project: Project) {
  const [spelling, writtenIn, tag] = [spellingOf(project), recordingSpellings(project), languageTag(project)];
  const conversions = new Map<string, Spelled['convert']>();
  return (recording: Recording, path: string, options: ExportOptions) => {
    const own = writtenIn(recording.id);
    const wanted = options.spelling ?? own;
    const key = JSON.stringify([own, wanted]);
    const spelled = {
      convert: conversions.getOrInsertComputed(key, () => requireConversion(spelling, own, wanted)),
      isAsWritten: wanted === own,
      tag,
    };
    return exportRecording(project.vault, recording, path, options, spelled);
  };
}

interface Spelled {
  convert(text: string): string;
  isAsWritten: boolean;
  /** The community language's. */
  tag: string;
}

async function exportRecording(
  vault: Vault,
  recording: Recording,
  path: string,
  options: ExportOptions,
  { convert, isAsWritten, tag }: Spelled,
) {
  const segments = readSegments(vault, recording.id).filter(({ deleted }) => !deleted);
  const wordsOf = wordReader(vault);
  const audioPath = path.slice(0, -extname(path).length) + extname(recording.file);
  const transcript = {
    segments: segments.map((segment) =>
      respelled({ ...contentOf(segment), id: segment.id, words: wordsOf(segment) }, convert, tag),
    ),
  };
  const place = { audioPath, outputFolder: options.folder, portable: true, title: recording.title };
  if (options.format !== 'eaf')
    return void saveOutput(path, await transcriptFile(transcript, options.format, place), options);

  // Tiers that the app never shows may hold anything, so they go only to the team and to an archive.
  const isWhole = ['working', 'archive'].includes(options.purpose ?? 'working') && isAsWritten;
  const original = isWhole ? foreignOriginal(vault, recording) : undefined;
  const patched = original && patchElan(original, transcript.segments, place);
  const { text, tiers } = patched ?? { text: writeTranscript(transcript, 'eaf', place), tiers: {} };
  copyAudio(vault, recording, audioPath);
  rememberExport(vault, recording, path, { text, tiers }, segments);
  saveOutput(path, text, options);
  if (original && !patched)
    return `${path}: the corrections do not fit the tiers of ${basename(original.name)}, so it has only the transcript`;
}

/** The latest ELAN file that came in, unless it has nothing but what we write ourselves. */
function foreignOriginal(vault: Vault, { id }: Recording): Original | undefined {
  const version = readVersions(vault, id).find(({ file }) => file && isElanFile(file));
  if (!version) return undefined;
  const bytes = readElanBytes(version.file!, vault.read);
  const { properties, tiers } = parseElan(version.path, bytes);
  const isOurs = properties.has(originProperty) && tiers.every((tier) => /^(tx|ft|words|lang)\b/.test(tier.id));
  return isOurs ? undefined : { name: version.path, bytes, tiers: version.tiers, links: version.annotations };
}

function copyAudio(vault: Vault, { file, sha256 }: Recording, path: string): void {
  if (existsSync(path)) {
    using existing = openFile(path);
    if (checksum(existing) === sha256) return;
    throw new Problem(`${path}: another recording has this name. Move it, or choose another folder`);
  }
  using source = vault.read(file);
  writeWholeFile(path, verifiedChunks(source, sha256, 'this recording is damaged. Import its original again'));
}

/** So that edits made to the file come back as revisions of these very segments. */
function rememberExport(
  vault: Vault,
  { id }: Recording,
  path: string,
  { text, tiers }: Patched,
  segments: Revision[],
): void {
  const document = parseElan(path, Buffer.from(text));
  const annotations = readTranscript(document, tiers, document.media[0]?.origin).segments.map((segment) =>
    linkAnnotation(segment),
  );
  for (const [annotation, segment] of pairSegments(segments, annotations)) annotation.segmentId = segment.id;
  const place = { path: resolve(path), origin: originOf(document) };
  const version = { ...place, sha256: null, file: null, saved: null, tiers, annotations };
  if (!readVersions(vault, id).some((known) => isDeepStrictEqual(known, version))) addVersion(vault, id, version);
}
