/** Saves the dictionary of the recordings that may be used for teaching, in a new folder. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Watch } from '../../native-models/progress.ts';
import { writeWholeFile } from '../../native-models/whole-file.ts';
import type { Access } from '../circles/access.ts';
import { fileName } from '../formats/file-name.ts';
import { freeName } from '../formats/save-output.ts';
import { briefTerms } from '../guardianship/brief-terms.ts';
import { letOut, review } from '../guardianship/gate.ts';
import { type Clip, encodeClips } from '../lessons/sound.ts';
import { Problem } from '../problem.ts';
import { languageTag } from '../project/project.ts';
import { listRecordings } from '../project/recordings.ts';
import { type Locale, sayIn } from '../text/phrases.ts';
import { timeWordsIfAble } from '../transcription/time-words.ts';
import { clipsOf, entriesOf, examplesOf } from './entries.ts';
import { dictionaryLift, dictionaryPage, dictionaryTable } from './write.ts';

export interface DictionaryRequest {
  circle?: string;
  locale: Locale;
  to: string;
  folder: string;
}

export async function exportDictionary(access: Access, request: DictionaryRequest, watch: Watch = {}) {
  const { place, allowed: wanted, leftOut } = review(access, { ...request, purpose: 'teaching' });
  const written = new Set(listRecordings(place.vault).flatMap(({ id, checked }) => (checked ? id : [])));
  const ids = wanted.flatMap(({ id }) => (written.has(id) ? id : []));
  if (!ids.length) return { leftOut };
  await timeWordsIfAble(place, ids, watch);
  const [say, name] = [sayIn(request.locale), place.settings.language];
  const title = say('dictionary.title', { language: name });
  const folder = freeName(join(request.folder, fileName(title)));
  const { allowed } = letOut(access, { ...request, purpose: 'teaching', only: ids, folder }, () => ({
    form: 'dictionary',
    path: folder,
  }));
  const files = new Map<Clip, string>();
  const heard = <T extends Clip>(clip: T) => ({
    ...clip,
    file: files.getOrInsertComputed(clip, () => `${files.size + 1}.mp3`),
  });
  const articles = entriesOf(place, allowed).map((entry) => ({
    ...entry,
    clips: clipsOf(entry, 3).map(heard),
    examples: examplesOf(entry, 2).map(heard),
  }));
  if (!articles.length) throw new Problem(`${place.folder}: there is no checked ${name} text for a dictionary`);

  mkdirSync(join(folder, 'audio'), { recursive: true });
  const groups = [...Map.groupBy(files.keys(), ({ recordingId }) => recordingId).values()];
  for (const [done, clips] of groups.entries()) {
    watch.onProgress?.({ task: 'Making the sound', done, total: groups.length });
    const sound = await encodeClips(place.vault, clips, { signal: watch.signal });
    for (const clip of clips) writeFileSync(join(folder, 'audio', files.get(clip)!), sound.alone(clip));
  }
  const language = { name, tag: languageTag(place) };
  const dictionary = {
    id: place.settings.id,
    title,
    language,
    articles,
    terms: briefTerms(place, allowed, say),
    locale: request.locale,
    say,
  };
  for (const [extension, write] of Object.entries({
    html: dictionaryPage,
    csv: dictionaryTable,
    lift: dictionaryLift,
  })) {
    writeWholeFile(join(folder, `dictionary.${extension}`), [write(dictionary)]);
  }
  return { folder, leftOut };
}
