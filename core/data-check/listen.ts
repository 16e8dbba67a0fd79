/** The slow part of the data check: it listens to every segment, and leaves notes for `findings`. */
import { Ngram } from '../../native-models/decoding/ngram.ts';
import { Units } from '../../native-models/units.ts';
import { voiceDetector } from '../../native-models/voice/silero.ts';
import { countSound, type SoundCounts, soundFaults } from '../../native-models/voice/sound-faults.ts';
import { cutSpans } from '../../native-models/voice/utterances.ts';
import { whisperKnows } from '../../native-models/whisper/known-languages.ts';
import { openSpeech } from '../audio/speech.ts';
import { isAtHand } from '../base-models/obtain.ts';
import { openContactModel } from '../base-models/open.ts';
import { length, totalLength } from '../formats/spans.ts';
import { type Course, type CourseOptions, openCourse } from '../learning/course.ts';
import type { HeardSegment } from '../learning/features.ts';
import { isTrusted } from '../learning/gaps.ts';
import { readNotes, writeNotes } from '../learning/notes.ts';
import type { Project } from '../project/project.ts';
import { openRecording } from '../project/recordings.ts';
import { whisperOf } from '../transcription/community.ts';
import { fitsOf } from './fit.ts';

/** Whisper is slow, so it hears this share of the segments by each of two signs, and no more than `mostSuspects`. */
const [suspectShare, mostSuspects] = [0.04, 60];

export async function checkData(project: Project, options: CourseOptions): Promise<void> {
  using course = await openCourse(project, options, [1]);
  const fits = await fitsOf(course);
  await checkSound(course);
  await checkLanguage(course, fits);
}

async function* utterancesOf({ hearing }: Course, segments: HeardSegment[], task: string) {
  const total = totalLength(segments);
  let done = 0;
  for (const [id, own] of Map.groupBy(segments, ({ recordingId }) => recordingId)) {
    using source = openRecording(hearing.homeOf(id).vault, id);
    for await (const utterance of cutSpans((await openSpeech(source)).blocks, own)) {
      hearing.signal?.throwIfAborted();
      done += length(utterance);
      hearing.onProgress?.({ task, done, total });
      yield { ...utterance, samples: utterance.samples.slice() };
    }
  }
}

function unchecked({ cache }: Course, name: string, segments: HeardSegment[]): HeardSegment[] {
  const known = readNotes(cache, name);
  return segments.filter(({ id, revisionId }) => known.get(id)?.revisionId !== revisionId);
}

async function checkSound(course: Course): Promise<void> {
  await using detector = await voiceDetector();
  const [parts, notes]: [SoundCounts[], [HeardSegment, object][]] = [[], []];
  for await (const { samples, span, last } of utterancesOf(
    course,
    unchecked(course, 'sound', course.segments),
    'Checking the sound',
  )) {
    if (samples.length) parts.push(countSound(samples, await detector.next(samples)));
    if (last) notes.push([span, { faults: soundFaults(parts.splice(0)) }]);
  }
  writeNotes(course.cache, 'sound', notes);
}

/** Of each text, for each letter, under the runs of three letters in all of them. */
function surprises(texts: string[]): number[] {
  const units = new Units().extendedBy(texts);
  const spelled = texts.map((text) => units.labels(text));
  const ngram = new Ngram(spelled, units.symbols.length, 3);
  return spelled.map((labels) => {
    let [state, total] = [ngram.start, 0];
    for (const label of labels) {
      const next = ngram.next(state, label);
      [state, total] = [next.state, total - next.logProbability];
    }
    return total / labels.length;
  });
}

async function checkLanguage(course: Course, fits: Map<HeardSegment, number | null>): Promise<void> {
  const { project, options } = course;
  const tags = project.settings.contact.filter(whisperKnows);
  if (!tags.length || !isAtHand(whisperOf(project), {})) return;
  const segments = course.segments.filter((own) => length(own) >= 1.5);
  const count = Math.min(mostSuspects / 2, Math.ceil(suspectShare * segments.length) + 3);
  const worst = (signs: number[]) => [...segments.keys()].sort((a, b) => signs[b]! - signs[a]!).slice(0, count);
  const chosen = new Set(
    [worst(segments.map((own) => fits.get(own) ?? 0)), worst(surprises(segments.map(({ text }) => text)))].flat(),
  );
  const suspects = unchecked(
    course,
    'language',
    segments.filter((_, i) => chosen.has(i)),
  );
  if (!suspects.length) return;
  await using whisper = await openContactModel(whisperOf(project), options);
  const found = new Map<HeardSegment, string | null>();
  for await (const { utterance, language, words } of whisper.transcribeAmong(
    utterancesOf(course, suspects, 'Checking the language'),
    tags,
  )) {
    found.set(
      utterance.span,
      found.get(utterance.span) ?? (language && isTrusted({ ...utterance, words }) ? language : null),
    );
  }
  writeNotes(
    course.cache,
    'language',
    [...found].map(([segment, language]) => [segment, { language }]),
  );
}
