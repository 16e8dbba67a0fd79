import { existsSync } from 'node:fs';
import { extname, join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { packModel } from '../../native-models/community-model.ts';
import { writeWholeFile } from '../../native-models/whole-file.ts';
import { openFile } from '../byte-source.ts';
import type { Access } from '../circles/access.ts';
import { wordReader } from '../editing/segment-words.ts';
import { parseElan } from '../formats/elan/document.ts';
import { readTranscript } from '../formats/elan/read.ts';
import { fileName } from '../formats/file-name.ts';
import { saveOutput } from '../formats/save-output.ts';
import { type Format, writeTranscript } from '../formats/write.ts';
import { type ExportRequest, type LeftOut, letOut } from '../guardianship/gate.ts';
import { loadModel, requireModel } from '../learning/models.ts';
import { explain, Problem } from '../problem.ts';
import { requireConversion } from '../spelling/spellings.ts';
import { recordingSpellings, spellingOf } from '../spelling/stored.ts';
import { respelled } from '../transcription/respell.ts';
import { checksum, verifiedChunks } from './checksum.ts';
import { addVersion, linkAnnotation, originOf, readVersions } from './elan-versions.ts';
import { pairSegments } from './pair-segments.ts';
import { languageTag, type Project } from './project.ts';
import { listRecordings, type Recording } from './recordings.ts';
import { contentOf, type Revision, readSegments } from './segments.ts';
import type { Vault } from './vault.ts';

export interface ExportOptions extends ExportRequest {
  format: Format;
  folder: string;
  overwrite?: boolean;
  /** If not each recording's own. */
  spelling?: string;
}

type Written = { path: string; failure?: string } | { leftOut: LeftOut } | { terms: string };

/** Writes a transcript of each recording that the gate lets out, or else the model. One that fails does not stop the rest. */
export function* exportProject(access: Access, options: ExportOptions): Generator<Written> {
  const { vault, settings } = access.place(options.circle);
  const paths = new Map<string, string>();
  const taken = new Set<string>();
  for (const recording of listRecordings(vault)) {
    let name = fileName(recording.title);
    if (taken.has(name.toLowerCase())) name += `-${recording.sha256.slice(0, 8)}`;
    taken.add(name.toLowerCase());
    paths.set(recording.id, join(options.folder, `${name}.${options.format}`));
  }
  const model = options.model ? requireModel(access.place(options.circle)) : undefined;
  const modelPath =
    model && join(options.folder, fileName(`${settings.language} ${model.sha256.slice(0, 8)}.safetensors`));
  const { allowed, leftOut, terms } = letOut(access, options, ({ id }) =>
    modelPath ? { form: 'model', path: modelPath } : { form: options.format, path: paths.get(id)! },
  );
  for (const own of leftOut) yield { leftOut: own };
  if (terms) yield { terms };
  if (model && modelPath && allowed.length) {
    // An adapter holds a voice print, which stays in its vault.
    writeWholeFile(modelPath, [packModel({ ...loadModel(model.vault, model), adapters: [] })]);
    yield { path: modelPath };
  }
  for (const recording of model ? [] : allowed) {
    const path = paths.get(recording.id)!;
    try {
      exportRecording(access.place(options.circle), recording, path, options);
      yield { path };
    } catch (error) {
      yield { path, failure: explain(error, (error as NodeJS.ErrnoException).path ?? path) };
    }
  }
}

function exportRecording(project: Project, recording: Recording, path: string, options: ExportOptions): void {
  const [{ vault }, own, tag] = [project, recordingSpellings(project)(recording.id), languageTag(project)];
  const convert = requireConversion(spellingOf(project), own, options.spelling ?? own);
  const segments = readSegments(vault, recording.id).filter(({ deleted }) => !deleted);
  const wordsOf = wordReader(vault);
  const audioPath = path.slice(0, -extname(path).length) + extname(recording.file);
  const transcript = {
    segments: segments.map((segment) => respelled({ ...contentOf(segment), words: wordsOf(segment) }, convert, tag)),
  };
  const text = writeTranscript(transcript, options.format, { audioPath, outputFolder: options.folder, portable: true });
  if (options.format === 'eaf') {
    copyAudio(vault, recording, audioPath);
    rememberExport(vault, recording, path, text, segments);
  }
  saveOutput(path, text, options);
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
function rememberExport(vault: Vault, { id }: Recording, path: string, text: string, segments: Revision[]): void {
  const document = parseElan(path, Buffer.from(text));
  const annotations = readTranscript(document).segments.map((segment) => linkAnnotation(segment));
  for (const [annotation, segment] of pairSegments(segments, annotations)) annotation.segmentId = segment.id;
  const place = { path: resolve(path), origin: originOf(document) };
  const version = { ...place, sha256: null, file: null, saved: null, tiers: {}, annotations };
  if (!readVersions(vault, id).some((known) => isDeepStrictEqual(known, version))) addVersion(vault, id, version);
}
