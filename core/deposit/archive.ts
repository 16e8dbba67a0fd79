/** A deposit for an archive: originals and ELAN files under PARADISEC's names, with checksums and an RO-Crate. */
import { readdirSync } from 'node:fs';
import { extname, join } from 'node:path';
import type { Watch } from '../../native-models/progress.ts';
import { writeWholeFile } from '../../native-models/whole-file.ts';
import { mimeType } from '../audio/file-types.ts';
import { openFile } from '../byte-source.ts';
import type { Access } from '../circles/access.ts';
import { freeName } from '../formats/save-output.ts';
import { writeTable } from '../formats/table.ts';
import { briefTerms } from '../guardianship/brief-terms.ts';
import { type ExportRequest, letOut } from '../guardianship/gate.ts';
import { library } from '../library/library.ts';
import { Problem } from '../problem.ts';
import { checksum } from '../project/checksum.ts';
import { recordingExporter } from '../project/export-recording.ts';
import { languageTag } from '../project/project.ts';
import type { Recording } from '../project/recordings.ts';
import { sayIn } from '../text/phrases.ts';
import { crateOf } from './crate.ts';

export interface DepositRequest extends Pick<ExportRequest, 'circle' | 'only' | 'to'> {
  /** The id that the archive has given. */
  collection: string;
  folder: string;
}

/** Letters, digits and underscores, with part of the audio's checksum, so that it is the same in every deposit. */
function itemOf({ title, sha256 }: Recording): string {
  const words =
    title
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .match(/[a-z\d]+/gi) ?? [];
  return [words.join('_').slice(0, 20).replace(/_$/, ''), sha256.slice(0, 8)].filter(Boolean).join('_');
}

export async function deposit(access: Access, request: DepositRequest, watch: Watch = {}) {
  const { collection } = request;
  if (!/^\w{1,30}$/.test(collection))
    throw new Problem(`"${collection}": a collection's id is up to 30 plain letters, digits and underscores`);
  const folder = freeName(join(request.folder, collection));
  const stemOf = (recording: Recording) => `${itemOf(recording)}/${collection}-${itemOf(recording)}-A`;
  const { place, allowed, leftOut } = letOut(access, { ...request, purpose: 'archive', folder }, (recording) => ({
    form: 'deposit',
    path: join(folder, itemOf(recording)),
  }));
  if (!allowed.length) return { leftOut };
  function describe(path: string) {
    using file = openFile(join(folder, path));
    return { path, size: file.size, sha256: checksum(file) };
  }
  const pages = readdirSync(folder).map((name) => ({
    ...describe(name),
    type: name.endsWith('.html') ? 'text/html' : undefined,
  }));
  const [exportRecording, entries] = [
    recordingExporter(place),
    new Map(library(place.vault).map((own) => [own.id, own])),
  ];
  const items = [];
  for (const [done, recording] of allowed.entries()) {
    watch.onProgress?.({ task: 'Saving', done, total: allowed.length });
    const [transcript, audio] = ['.eaf', extname(recording.file)].map((extension) => stemOf(recording) + extension) as [
      string,
      string,
    ];
    const options = { format: 'eaf', purpose: 'archive', folder: join(folder, itemOf(recording)) } as const;
    const notice = await exportRecording(recording, join(folder, transcript), options);
    if (notice) watch.onNotice?.(notice);
    const files = {
      audio: { ...describe(audio), type: mimeType(audio) },
      transcript: { ...describe(transcript), type: 'application/xml' },
    };
    if (files.audio.sha256 !== recording.sha256)
      throw new Problem(`${join(folder, audio)}: the copy is not the same as its original. Check the disk`);
    items.push({ ...entries.get(recording.id)!, item: itemOf(recording), ...files });
  }
  const language = { name: place.settings.language, tag: languageTag(place) };
  const crate = crateOf({ collection, language, items, pages, terms: briefTerms(place, allowed, sayIn('en')) });
  const rows = items.map((own) => [
    own.item,
    own.title,
    own.date,
    language.name,
    own.dialect,
    own.place,
    own.genre,
    own.speakers.join('; '),
  ]);
  const made = {
    'ro-crate-metadata.json': `${JSON.stringify(crate, null, 2)}\n`,
    'items.csv': writeTable([['Item', 'Title', 'Date', 'Language', 'Dialect', 'Place', 'Genre', 'Speakers'], ...rows]),
  };
  for (const [name, text] of Object.entries(made)) writeWholeFile(join(folder, name), [text]);
  const all = [
    ...items.flatMap(({ audio, transcript }) => [audio, transcript]),
    ...pages,
    ...Object.keys(made).map(describe),
  ];
  writeWholeFile(
    join(folder, 'manifest-sha256.txt'),
    all.map(({ sha256, path }) => `${sha256}  ${path}\n`),
  );
  return { folder, leftOut };
}
