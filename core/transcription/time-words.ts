/** Times the words of text that people wrote, so that each can be played alone. */
import { spokenForm } from '../../native-models/units.ts';
import { cutSpans } from '../../native-models/voice/utterances.ts';
import { openSpeech } from '../audio/speech.ts';
import { storeWords } from '../editing/heard-words.ts';
import { isCommunityLanguage } from '../project/community-language.ts';
import { languageTag, type Project } from '../project/project.ts';
import { openRecording } from '../project/recordings.ts';
import type { Revision } from '../project/segments.ts';
import { openCurrentModel } from './community.ts';

/** The alignment's memory grows with the square of a segment's length. Longer ones keep their estimated times. */
const longestSeconds = 120;

export async function timeWords(project: Project, recordingId: string, onWritten: () => void): Promise<void> {
  const { vault } = project;
  const tag = languageTag(project);
  const spans = vault.db
    .prepare<[string], Pick<Revision, 'id' | 'start' | 'end' | 'text' | 'language'>>(
      `SELECT id, start, end, s.text, language FROM current_segments s LEFT JOIN heard_words h ON segment_id = id
       WHERE recording_id = ? AND NOT deleted AND NOT draft AND s.text != '' AND s.text IS NOT h.text
         AND end - start BETWEEN 0.1 AND ${longestSeconds}`,
    )
    .all(recordingId)
    .filter(({ language }) => isCommunityLanguage(language, tag));
  if (!spans.length) return;
  await using model = await openCurrentModel(project);
  using source = openRecording(vault, recordingId);
  const store = vault.db.transaction(storeWords);
  const parts: Float32Array<ArrayBuffer>[] = [];
  for await (const { samples, span, last } of cutSpans((await openSpeech(source)).blocks, spans)) {
    parts.push((await model.base.encode(samples)).data.slice());
    if (!last) continue;
    const data = new Float32Array(await new Blob(parts.splice(0)).arrayBuffer());
    const { width } = model.base;
    const words = await model.recogniser.place({ data, shape: [data.length / width, width] }, spokenForm(span.text));
    const timed = words.map((word) => ({ ...word, start: span.start + word.start, end: span.start + word.end }));
    store.immediate(vault, recordingId, span.id, span.text, timed);
    onWritten();
  }
}
