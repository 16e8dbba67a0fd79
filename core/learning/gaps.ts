/**
 * Elicitation often has only the community's language transcribed. What lies between may be the contact language, or
 * more of the community's, or anything else, so only what Whisper is sure of is labelled. No text is kept.
 */
import type { CommunityModel } from '../../native-models/community-model.ts';
import { spokenForm } from '../../native-models/units.ts';
import { whisperKnows } from '../../native-models/whisper/known-languages.ts';
import { isAtHand } from '../base-models/obtain.ts';
import { length, type Span, totalLength } from '../formats/spans.ts';
import { getRecording, openRecording } from '../project/recordings.ts';
import { readSegments } from '../project/segments.ts';
import { mayLearnFromAll } from '../project/teaching.ts';
import type { Word } from '../transcript.ts';
import { transcriberWith, whisperOf } from '../transcription/community.ts';
import { openModel } from '../transcription/open-model.ts';
import { draftSegments } from '../transcription/transcribe.ts';
import type { GapLabel } from './cache.ts';
import type { HeardSegment } from './features.ts';
import type { Lesson } from './learn.ts';

/** In seconds. With this much contact language marked or labelled, or this much of the gaps heard, it stops. */
const [enough, mostHeard] = [4 * 60, 20 * 60];
/** A recording is searched if it has this much in gaps of at least `shortest`. */
const [leastGaps, shortest] = [10, 1];
const leastConfidence = 0.6;

export function isTrusted(segment: Span & { words: Pick<Word, 'text' | 'confidence'>[] }): boolean {
  const { words } = segment;
  const confidence = words.reduce((sum, word) => sum + word.confidence, 0) / words.length;
  const different = new Set(words.map(({ text }) => spokenForm(text))).size;
  return length(segment) >= shortest && confidence >= leastConfidence && different > Math.max(1, words.length / 2);
}

function gapSeconds(taken: Span[], duration: number): number {
  let [reached, seconds] = [0, 0];
  for (const { start, end } of [...taken, { start: duration, end: duration }]) {
    if (start - reached >= shortest) seconds += start - reached;
    reached = Math.max(reached, end);
  }
  return seconds;
}

/** Only in recordings that the model is `taught` from, so that it moves with them. */
export async function labelGaps(lesson: Lesson, model: CommunityModel, taught: HeardSegment[]) {
  const { project, contact, earlier, hearing } = lesson;
  const wanted = project.settings.contact.filter(whisperKnows);
  if (!wanted.length || !isAtHand(whisperOf(project), {})) return [];
  const { signal, onProgress } = hearing;
  const mayLearn = mayLearnFromAll(project);
  await using transcriber = await transcriberWith(
    project,
    await openModel(lesson.base, { ...model, deep: undefined }),
    {
      signal,
      eager: true,
    },
  );
  const labels: (GapLabel & { recordingId: string })[] = [];
  let heardSeconds = 0;
  const isDone = () => totalLength([...contact, ...labels]) >= enough || heardSeconds >= mostHeard;
  for (const recordingId of new Set(taught.map((segment) => segment.recordingId))) {
    if (isDone()) break;
    const { vault, cache } = hearing.homeOf(recordingId);
    const { sha256, duration } = getRecording(vault, recordingId);
    const avoid = readSegments(vault, recordingId).filter(({ deleted, draft, text }) => !deleted && !draft && text);
    if (gapSeconds(avoid, duration) < leastGaps || !mayLearn(recordingId)) continue;
    const key = `gaps ${sha256} ${wanted} ${avoid.length} ${totalLength(avoid)}`;
    let found = earlier && cache.gapLabels(key);
    if (found) heardSeconds += gapSeconds(avoid, duration);
    else {
      found = [];
      using source = openRecording(vault, recordingId);
      for await (const { segment } of draftSegments(transcriber, source, { signal, avoid })) {
        const { start, end, language } = segment;
        if (language && wanted.includes(language) && isTrusted(segment)) found.push({ start, end, language });
        heardSeconds += end - start;
        onProgress?.({ task: 'Listening', done: Math.min(heardSeconds, mostHeard), total: mostHeard });
        if (isDone() || totalLength(found) >= enough) break;
      }
      cache.putGapLabels(key, found);
    }
    labels.push(...found.map((label) => ({ ...label, recordingId })));
  }
  return labels;
}
