/** Makes a lesson from one recording, and lets it out through the gate. */
import { join } from 'node:path';
import type { Watch } from '../../native-models/progress.ts';
import type { Access } from '../circles/access.ts';
import { wordClip } from '../dictionary/entries.ts';
import { meaningsIn } from '../dictionary/meanings.ts';
import { fileName } from '../formats/file-name.ts';
import { freeName, saveOutput } from '../formats/save-output.ts';
import { briefTerms } from '../guardianship/brief-terms.ts';
import { describeLeftOut, letOut, review } from '../guardianship/gate.ts';
import type { Block } from '../print/sheet.ts';
import { Problem } from '../problem.ts';
import { languageTag, type Project } from '../project/project.ts';
import { getRecording } from '../project/recordings.ts';
import { type Locale, sayIn } from '../text/phrases.ts';
import { timeWordsIfAble } from '../transcription/time-words.ts';
import type { Card } from './anki.ts';
import { type LessonFormat, type LessonKind, lessonKinds, type Paper } from './kinds.ts';
import type { Lesson } from './lesson.ts';
import { pictureOf } from './pictures.ts';
import { type StoryOptions, storyReader } from './story.ts';
import { worksheetBlocks } from './worksheets.ts';

export interface LessonRequest extends StoryOptions {
  id: string;
  circle?: string;
  lesson: LessonKind;
  format: LessonFormat;
  paper: Paper;
  locale: Locale;
  /** Whom it is for. */
  to: string;
  folder: string;
}

/** In seconds. A phone must hold all of a lesson's sound at once. */
const longestSound = 3 * 3600;

function onPaper({ lines, terms, say }: Lesson, kind: LessonKind): Block[] {
  const notes = (some: string[]) => some.map((text): Block => ({ kind: 'note', text }));
  const story = lines.flatMap(({ text, translations, picture }): Block[] => [
    ...(picture ? [{ kind: 'picture' as const, bytes: picture }] : []),
    { kind: 'line', text, under: translations.map((own) => own.text) },
  ]);
  const body = kind === 'booklet' ? story : worksheetBlocks(lines, say);
  return [...notes(terms.notices), ...body, { kind: 'heading', text: say('terms.terms') }, ...notes(terms.lines)];
}

/** Each line, and each of its words that has been given a meaning. */
async function cardsOf(project: Project, { id, lines }: Lesson, watch: Watch): Promise<Card[]> {
  const meanings = meaningsIn(project);
  const words = new Map(
    lines.flatMap((line) =>
      line
        .words()
        .flatMap((word) =>
          word.isTimed && meanings.has(word.spoken) ? [[word.spoken, wordClip(line, word)] as const] : [],
        ),
    ),
  );
  const sound = await (await import('./sound.ts')).encodeClips(project.vault, [...words.values(), ...lines], watch);
  return [
    ...[...words].map(([text, clip]) => ({
      key: `${project.settings.id} ${text}`,
      text,
      meanings: meanings.get(text)!.map((own) => own.text),
      sound: sound.alone(clip),
    })),
    ...lines.map((line) => ({
      ...line,
      key: `${id} ${line.id}`,
      meanings: line.translations.map(({ text }) => text),
      sound: sound.alone(line),
    })),
  ];
}

async function contentOf(
  project: Project,
  lesson: Lesson,
  { lesson: kind, format, paper }: LessonRequest,
  watch: Watch,
) {
  if (format === 'pdf' || format === 'docx') {
    const write =
      format === 'pdf' ? (await import('../print/pdf.ts')).writePdf : (await import('../print/docx.ts')).writeDocx;
    return write({ title: lesson.title, paper, blocks: onPaper(lesson, kind) });
  }
  if (lesson.lines.reduce((sum, { start, end }) => sum + end - start, 0) > longestSound) {
    throw new Problem(`${lesson.title}: a lesson may have up to ${longestSound / 3600} hours of sound`);
  }
  if (format === 'apkg') return (await import('./anki.ts')).writeDeck(lesson, await cardsOf(project, lesson, watch));
  const sound = await (await import('./sound.ts')).encodeClips(project.vault, lesson.lines, watch);
  return format === 'epub'
    ? (await import('./epub.ts')).writeEpub(lesson, sound)
    : (await import('./read-along.ts')).readAlongPage(lesson, sound);
}

/** Gives the file's path. */
export async function makeLesson(access: Access, request: LessonRequest, watch: Watch = {}): Promise<string> {
  const { id, lesson: kind, format, locale, folder } = request;
  if (!lessonKinds[kind].some((own) => own === format))
    throw new Problem(`this kind of lesson is saved as ${lessonKinds[kind].join(' or ')}`);
  const asked = { ...request, only: [id], purpose: 'teaching' as const };
  function refuseUnless({ allowed, leftOut: [why] }: Pick<ReturnType<typeof review>, 'allowed' | 'leftOut'>): void {
    if (!allowed.length)
      throw new Problem(why ? describeLeftOut(why) : 'this recording is in the bin, or no longer here');
  }
  const { place, ...verdict } = review(access, asked);
  refuseUnless(verdict);
  const [recording, say] = [getRecording(place.vault, id), sayIn(locale)];
  if (kind === 'readAlong' || kind === 'flashcards') await timeWordsIfAble(place, [id], watch);
  const lines = storyReader(
    place,
    request,
  )(recording).map((line) => ({ ...line, picture: pictureOf(place.vault, line.id) }));
  if (!lines.length) throw new Problem(`${recording.title}: it has no ${request.drafts ? '' : 'checked '}text yet`);
  const terms = briefTerms(place, [recording], say);
  if (lines.some(({ draft }) => draft)) terms.notices.push(say('page.drafts'));
  const language = { name: place.settings.language, tag: languageTag(place) };
  const content = await contentOf(
    place,
    { id, title: recording.title, language, lines, terms, locale, say },
    request,
    watch,
  );
  const path = freeName(join(folder, fileName(`${recording.title} (${say(`lesson.${kind}`)})`)), `.${format}`);
  refuseUnless(letOut(access, asked, () => ({ form: format, path })));
  saveOutput(path, content);
  return path;
}
