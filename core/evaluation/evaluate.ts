/** Scores a project's model against checked text, with the segments' times given. */
import type { Watch } from '../../native-models/progress.ts';
import { spokenForm } from '../../native-models/units.ts';
import { primaryLanguage } from '../formats/language.ts';
import { totalLength } from '../formats/spans.ts';
import { requireModel, spellingOfModel } from '../learning/models.ts';
import { explain, Problem } from '../problem.ts';
import { contactLanguages } from '../project/community-language.ts';
import { languageTag, type Project } from '../project/project.ts';
import { teachingSegments } from '../project/teaching.ts';
import { proposeAlphabet } from '../spelling/propose.ts';
import { requireConversion } from '../spelling/spellings.ts';
import { inLearnedSpelling, spellingOf } from '../spelling/stored.ts';
import { communityTranscriber } from '../transcription/community.ts';
import { draftSegments } from '../transcription/transcribe.ts';
import { heldBack, inFolder, type Reference, type ReferenceOptions } from './references.ts';
import { type Pair, score } from './score.ts';
import { scoreSounds } from './sounds.ts';
import { trialResults } from './trial-results.ts';

export interface EvaluateOptions extends ReferenceOptions {
  /** Scores in this spelling, if not in the model's. */
  spelling?: string;
}

export type Evaluation = Awaited<ReturnType<typeof evaluate>>;

type Row = Pair & { unaided: string; speaker: string | null; language: string; genre: string; place: string };

async function draftAll(project: Project, references: Reference[], options: EvaluateOptions) {
  await using transcriber = await communityTranscriber(project, options);
  const total = totalLength(references.flatMap(({ segments }) => segments));
  const rows: Row[] = [];
  const [tag, isContact] = [languageTag(project), contactLanguages(project.settings)];
  let [wordSeconds, rightSeconds, done] = [0, 0, 0];
  for (const { name, open, segments, genre = '', place = '' } of references) {
    const spans = segments.flatMap((own) =>
      spokenForm(own.text) ? { ...own, marked: own.language, language: null } : [],
    );
    const seconds = totalLength(segments);
    const onProgress: Watch['onProgress'] = (file) =>
      options.onProgress?.({ task: 'Scoring', done: done + (seconds * file.done) / file.total, total });
    try {
      using source = open();
      for (const { segment, span, unaided } of await Array.fromAsync(
        draftSegments(transcriber, source, { ...options, spans, onProgress }),
      )) {
        const language = isContact(span!.marked) ? primaryLanguage(span!.marked)! : tag;
        rows.push({
          reference: span!.text,
          draft: segment.text,
          unaided,
          speaker: span!.speaker,
          language,
          genre,
          place,
        });
        wordSeconds += totalLength(segment.words);
        rightSeconds += totalLength(
          segment.words.filter(
            (word) => primaryLanguage(word.borrowed ? tag : word.language) === primaryLanguage(language),
          ),
        );
      }
    } catch (error) {
      options.signal?.throwIfAborted();
      options.onFailure(explain(error, name));
    }
    done += seconds;
  }
  return { rows, languageAccuracy: wordSeconds ? (100 * rightSeconds) / wordSeconds : 100 };
}

/** On the ELAN files at `path`, or without it on the segments held back. All but `languages` is for the community's language. */
export async function evaluate(project: Project, path: string | undefined, options: EvaluateOptions) {
  const [model, spelling, tag] = [requireModel(project), spellingOf(project), languageTag(project)];
  const written = spellingOfModel(model).name;
  const scored = options.spelling ?? written;
  const convert = requireConversion(spelling, written, scored);
  const references = path === undefined ? heldBack(project, model) : inFolder(project, model, path, options);
  const { rows, languageAccuracy } = await draftAll(project, references, options);
  const all = rows.map((row) =>
    row.language === tag
      ? { ...row, reference: convert(row.reference), draft: convert(row.draft), unaided: convert(row.unaided) }
      : row,
  );
  const pairs = all.filter(({ language }) => language === tag);
  if (!pairs.length) {
    const cause =
      path === undefined
        ? 'no segment was held back. Name a folder of ELAN files'
        : `there is no checked ${project.settings.language} text with audio here`;
    throw new Problem(`${path ?? project.folder}: ${cause} to score on`);
  }
  const by = <Key extends keyof Row>(key: Key, some = pairs) =>
    [...Map.groupBy(some, (row) => row[key])].map(([value, own]) => ({
      ...({ [key]: value } as Pick<Row, Key>),
      ...score(own),
    }));
  const alphabet =
    (scored === spelling.learned && spelling.alphabet) ||
    proposeAlphabet(inLearnedSpelling(project, teachingSegments(project), scored).converted.map(({ text }) => text));
  return {
    model: model.version,
    ...score(pairs),
    speakers: by('speaker'),
    languages: by('language', all),
    /** The percentage of the drafted words' time that was given its segment's language. Borrowed words count as the community's. */
    languageAccuracy,
    genres: by('genre').filter(({ genre }) => genre),
    places: by('place').filter(({ place }) => place),
    withoutNgram: score(pairs.map((row) => ({ ...row, draft: row.unaided }))),
    ...scoreSounds(pairs, alphabet),
    ...trialResults(project, (text) => spokenForm(convert(text))),
  };
}
