/** Scores a project's model against checked text, with the segments' times given. */
import type { Watch } from '../../native-models/progress.ts';
import { spokenForm } from '../../native-models/units.ts';
import { type ByteSource, openFile } from '../byte-source.ts';
import type { TierOverride } from '../formats/elan/choose-tiers.ts';
import { primaryLanguage } from '../formats/language.ts';
import { totalLength } from '../formats/spans.ts';
import { findRecordings } from '../import/find-recordings.ts';
import { readAnnotations } from '../import/read-annotations.ts';
import { modelSegments, requireModel } from '../learning/models.ts';
import { explain, Problem } from '../problem.ts';
import { checksum } from '../project/checksum.ts';
import { communitySegments, contactLanguages } from '../project/community-language.ts';
import { languageTag, type Project, placeOf } from '../project/project.ts';
import { getRecording, openRecording } from '../project/recordings.ts';
import { teachingSegments } from '../project/teaching.ts';
import type { Segment } from '../transcript.ts';
import { communityTranscriber } from '../transcription/community.ts';
import { transcribe } from '../transcription/transcribe.ts';
import { type Pair, type Score, score } from './score.ts';

export interface Evaluation extends Score {
  model: number;
  speakers: (Score & { speaker: string | null })[];
  /** The totals and the speakers above are for the community's language alone. */
  languages: (Score & { language: string })[];
  /** The percentage of the drafted words' time that was given its segment's language. Borrowed words count as the community's. */
  languageAccuracy: number;
}

type Model = ReturnType<typeof requireModel>;

interface Reference {
  name: string;
  open(): ByteSource;
  segments: Pick<Segment, 'start' | 'end' | 'speaker' | 'language' | 'text'>[];
}

export interface EvaluateOptions extends Watch, TierOverride {
  /** Told of each file that could not be scored. The rest go on. */
  onFailure(line: string): void;
}

/** On the ELAN files at `path`, or without it on the segments held back from learning. */
export async function evaluate(
  project: Project,
  path: string | undefined,
  options: EvaluateOptions,
): Promise<Evaluation> {
  const model = requireModel(project);
  const references = path === undefined ? heldBack(project, model) : inFolder(project, model, path, options);
  await using transcriber = await communityTranscriber(project, options);
  const total = totalLength(references.flatMap(({ segments }) => segments));
  const all: (Pair & { speaker: string | null; language: string })[] = [];
  const [tag, isContact] = [languageTag(project), contactLanguages(project.settings)];
  let [wordSeconds, rightSeconds] = [0, 0];
  let done = 0;
  for (const { name, open, segments } of references) {
    const spans = segments.filter(({ text }) => spokenForm(text)).sort((a, b) => a.start - b.start);
    const seconds = totalLength(segments);
    const onProgress: Watch['onProgress'] = (file) =>
      options.onProgress?.({ task: 'Scoring', done: done + (seconds * file.done) / file.total, total });
    try {
      using source = open();
      const unmarked = spans.map((span) => ({ ...span, language: null }));
      const drafts = (await transcribe(transcriber, source, { ...options, spans: unmarked, onProgress })).segments;
      for (const [i, { text, speaker, language: marked }] of spans.entries()) {
        const [language, { words }] = [isContact(marked) ? primaryLanguage(marked)! : tag, drafts[i]!];
        all.push({ reference: text, draft: drafts[i]!.text, speaker, language });
        wordSeconds += totalLength(words);
        rightSeconds += totalLength(
          words.filter((word) => primaryLanguage(word.borrowed ? tag : word.language) === primaryLanguage(language)),
        );
      }
    } catch (error) {
      options.signal?.throwIfAborted();
      options.onFailure(explain(error, name));
    }
    done += seconds;
  }
  const pairs = all.filter(({ language }) => language === tag);
  if (!pairs.length) {
    const cause =
      path === undefined
        ? 'no segment was held back. Name a folder of ELAN files'
        : `there is no checked ${project.settings.language} text with audio here`;
    throw new Problem(`${path ?? project.folder}: ${cause} to score on`);
  }
  const speakers = [...Map.groupBy(pairs, ({ speaker }) => speaker)].map(([speaker, own]) => ({
    speaker,
    ...score(own),
  }));
  const languages = [...Map.groupBy(all, ({ language }) => language)].map(([language, own]) => ({
    language,
    ...score(own),
  }));
  const languageAccuracy = wordSeconds ? (100 * rightSeconds) / wordSeconds : 100;
  return { model: model.version, ...score(pairs), speakers, languages, languageAccuracy };
}

function modelsOwn(project: Project, model: Model, heldBack: boolean) {
  const ids = new Set(modelSegments(model.vault, model.id).flatMap((row) => (row.heldBack === heldBack ? row.id : [])));
  return Map.groupBy(
    teachingSegments(project).filter(({ id }) => ids.has(id)),
    ({ recordingId }) => recordingId,
  );
}

function heldBack(project: Project, model: Model): Reference[] {
  return [...modelsOwn(project, model, true)].map(([id, segments]) => ({
    name: getRecording(placeOf(project, id).vault, id).title,
    open: () => openRecording(placeOf(project, id).vault, id),
    segments,
  }));
}

function inFolder(project: Project, model: Model, path: string, options: EvaluateOptions): Reference[] {
  const learned = new Set(
    [...modelsOwn(project, model, false).keys()].map((id) => getRecording(placeOf(project, id).vault, id).sha256),
  );
  const languages = { ...project.settings, code: languageTag(project) };
  const isContact = contactLanguages(languages);
  const { recordings, failures } = findRecordings([path]);
  for (const line of failures) options.onFailure(line);
  return recordings.flatMap(({ eafPath, audioPath }) => {
    if (!eafPath) return [];
    try {
      if (!audioPath) throw new Problem(`${eafPath}: its audio was not found. Put it in the same folder`);
      using source = openFile(audioPath);
      if (learned.has(checksum(source)))
        options.onNotice?.(`${audioPath}: the model learned from this, so its score is too kind`);
      const read = readAnnotations(eafPath, options).segments;
      const segments = [
        ...communitySegments(read, languages),
        ...read.filter((own) => !own.draft && isContact(own.language)),
      ];
      return { name: audioPath, open: () => openFile(audioPath), segments };
    } catch (error) {
      options.onFailure(explain(error, eafPath));
      return [];
    }
  });
}
