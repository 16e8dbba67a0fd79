/** The checked text that a model is scored against, with the community's in the spelling that the model writes. */
import type { Watch } from '../../native-models/progress.ts';
import { type ByteSource, openFile } from '../byte-source.ts';
import type { TierOverride } from '../formats/elan/choose-tiers.ts';
import { findRecordings } from '../import/find-recordings.ts';
import { readAnnotations } from '../import/read-annotations.ts';
import { modelSegments, type requireModel, spellingOfModel } from '../learning/models.ts';
import { library } from '../library/library.ts';
import { explain, Problem } from '../problem.ts';
import { checksum } from '../project/checksum.ts';
import { communitySegments, contactLanguages } from '../project/community-language.ts';
import { languageTag, type Project, placeOf } from '../project/project.ts';
import { findRecording, getRecording, openRecording } from '../project/recordings.ts';
import { teachingSegments } from '../project/teaching.ts';
import { mainSpelling, requireConversion, tidier } from '../spelling/spellings.ts';
import { inLearnedSpelling, spellingOf } from '../spelling/stored.ts';
import type { Segment } from '../transcript.ts';

type Model = ReturnType<typeof requireModel>;

export interface Reference {
  name: string;
  open(): ByteSource;
  genre?: string;
  place?: string;
  segments: Pick<Segment, 'start' | 'end' | 'speaker' | 'language' | 'text'>[];
}

export interface ReferenceOptions extends Watch, TierOverride {
  /** Told of each file that could not be scored. The rest go on. */
  onFailure(line: string): void;
}

function modelsOwn(project: Project, model: Model, heldBack: boolean) {
  const ids = new Set(
    modelSegments(model.vault, model.id).flatMap((row) => (row.heldBack === heldBack && !row.leftOut ? row.id : [])),
  );
  const own = teachingSegments(project).filter(({ id }) => ids.has(id));
  return Map.groupBy(
    inLearnedSpelling(project, own, spellingOfModel(model).name).converted,
    ({ recordingId }) => recordingId,
  );
}

function detailsOf(project: Project, id: string) {
  const [entry] = library(placeOf(project, id).vault, id);
  return { genre: entry?.genre, place: entry?.place };
}

export function heldBack(project: Project, model: Model): Reference[] {
  return [...modelsOwn(project, model, true)].map(([id, segments]) => ({
    name: getRecording(placeOf(project, id).vault, id).title,
    open: () => openRecording(placeOf(project, id).vault, id),
    ...detailsOf(project, id),
    segments,
  }));
}

/** The files are taken to be in the main spelling. One whose audio is in the project has its genre and place. */
export function inFolder(project: Project, model: Model, path: string, options: ReferenceOptions): Reference[] {
  const learned = new Set(
    [...modelsOwn(project, model, false).keys()].map((id) => getRecording(placeOf(project, id).vault, id).sha256),
  );
  const languages = { ...project.settings, code: languageTag(project) };
  const isContact = contactLanguages(languages);
  const spelling = spellingOf(project);
  const [tidy, convert] = [tidier(spelling), requireConversion(spelling, mainSpelling, spellingOfModel(model).name)];
  const { recordings, failures } = findRecordings([path]);
  for (const line of failures) options.onFailure(line);
  return recordings.flatMap(({ eafPath, audioPath }) => {
    if (!eafPath) return [];
    try {
      if (!audioPath) throw new Problem(`${eafPath}: its audio was not found. Put it in the same folder`);
      using source = openFile(audioPath);
      const sha256 = checksum(source);
      if (learned.has(sha256))
        options.onNotice?.(`${audioPath}: the model learned from this, so its score is too kind`);
      const read = readAnnotations(eafPath, options).segments;
      const segments = [
        ...communitySegments(read, languages).map((own) => ({ ...own, text: convert(tidy(own.text)) })),
        ...read.filter((own) => !own.draft && isContact(own.language)),
      ];
      const known = findRecording(project.vault, 'sha256', sha256);
      return { name: audioPath, open: () => openFile(audioPath), ...(known && detailsOf(project, known.id)), segments };
    } catch (error) {
      options.onFailure(explain(error, eafPath));
      return [];
    }
  });
}
