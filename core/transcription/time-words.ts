/** Times the words of text that people wrote, so that each can be played alone. */

import { joinedRows } from '../../native-models/graph/rows.ts';
import type { Value } from '../../native-models/graph/runtime.ts';
import type { Watch } from '../../native-models/progress.ts';
import { blockPrints } from '../../native-models/speakers/prints.ts';
import { blockFrames } from '../../native-models/speakers/voice-space.ts';
import { spokenForm } from '../../native-models/units.ts';
import { cutSpans } from '../../native-models/voice/utterances.ts';
import { openSpeech } from '../audio/speech.ts';
import { isAtHand } from '../base-models/obtain.ts';
import { storeWords } from '../editing/heard-words.ts';
import { modelInUse, requireModel, spellingOfModel } from '../learning/models.ts';
import { isCommunityLanguage } from '../project/community-language.ts';
import { languageTag, type Project } from '../project/project.ts';
import { openRecording } from '../project/recordings.ts';
import type { Revision } from '../project/segments.ts';
import { learnedForms, recordingSpellings, spellingOf } from '../spelling/stored.ts';
import { awaitingVoices, findVoices } from '../voices/find.ts';
import { sampleOf, type VoiceSample } from '../voices/sample.ts';
import { openCurrentModel } from './open-model.ts';

/** The alignment's memory grows with the square of a segment's length. Longer ones keep their estimated times. */
const longestSeconds = 120;

function untimed(project: Project, recordingId: string) {
  const tag = languageTag(project);
  return project.vault.db
    .prepare<[string], Pick<Revision, 'id' | 'start' | 'end' | 'text' | 'language' | 'speaker'>>(
      `SELECT id, start, end, s.text, language, speaker FROM current_segments s LEFT JOIN heard_words h ON segment_id = id
       WHERE recording_id = ? AND NOT deleted AND NOT draft AND s.text != '' AND s.text IS NOT h.text
         AND end - start BETWEEN 0.1 AND ${longestSeconds}`,
    )
    .all(recordingId)
    .filter(({ language }) => isCommunityLanguage(language, tag));
}

/** Times the words that no model has placed yet. Without a model, they keep their estimated times. */
export async function timeWordsIfAble(project: Project, recordings: string[], watch: Watch): Promise<void> {
  const version = modelInUse(project);
  const waiting = recordings.filter((id) => untimed(project, id).length);
  if (!version || !isAtHand(version.base.name, { encoderLayers: version.base.layers })) return;
  for (const [done, id] of waiting.entries()) {
    watch.onProgress?.({ task: 'Listening', done, total: waiting.length });
    await timeWords(project, id, () => watch.signal?.throwIfAborted());
  }
}

/** It also finds the voices of segments with no speaker, which takes the same features. */
export async function timeWords(project: Project, recordingId: string, onWritten: () => void): Promise<void> {
  const { vault } = project;
  const spans = untimed(project, recordingId);
  if (!spans.length && !awaitingVoices(vault, recordingId).length) return;
  await using model = await openCurrentModel(project);
  const { base, recogniser } = model;
  using source = openRecording(vault, recordingId);
  const store = vault.db.transaction(storeWords);
  const form = learnedForms(
    spellingOf(project),
    spellingOfModel(requireModel(project)).name,
  )(recordingSpellings(project)(recordingId));
  const parts: Value[] = [];
  const heard = new Map<string, VoiceSample>();
  for await (const { samples, span, last } of cutSpans((await openSpeech(source)).blocks, spans)) {
    parts.push(await base.encode(samples));
    if (!last) continue;
    const features = joinedRows(parts.splice(0));
    const words = await recogniser.place(features, (form ?? spokenForm)(span.text));
    const written = spokenForm(span.text).split(' ');
    const timed = words.map((word, i) => ({
      ...word,
      text: written.length === words.length ? written[i]! : word.text,
      start: span.start + word.start,
      end: span.start + word.end,
    }));
    store.immediate(vault, recordingId, span.id, span.text, timed);
    onWritten();
    const space = span.speaker === null && recogniser.voices;
    const sample = space && (await sampleOf(space, blockPrints(features, blockFrames)));
    if (sample) heard.set(span.id, sample);
  }
  await findVoices(vault, recordingId, model, { heard });
  onWritten();
}
