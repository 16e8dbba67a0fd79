/** From a file to a draft transcript, by either kind of model. */
import type { Watch } from '../../native-models/progress.ts';
import type { Recognised } from '../../native-models/recognised.ts';
import { cutSpans, findUtterances, type Utterance } from '../../native-models/voice/utterances.ts';
import { openSpeech } from '../audio/speech.ts';
import type { ByteSource } from '../byte-source.ts';
import type { Segment, Transcript } from '../transcript.ts';

export interface Transcriber extends AsyncDisposable {
  /** Each utterance in turn, with word times from its start. `found` says that voice activity chose them. */
  hear<T extends Utterance>(
    utterances: AsyncIterable<T>,
    found: boolean,
  ): AsyncIterable<Recognised & { utterance: T; language: string | null }>;
}

type GivenSpan = Pick<Segment, 'start' | 'end' | 'speaker'>;

export interface TranscribeOptions extends Watch {
  /** Gives one segment for each of these, in order of start. Otherwise the speech is found. */
  spans?: GivenSpan[];
}

export async function transcribe(
  transcriber: Transcriber,
  source: ByteSource,
  options: TranscribeOptions = {},
): Promise<Transcript> {
  const { spans, onProgress, onNotice, signal } = options;
  const { duration, blocks } = await openSpeech(source, options);
  const utterances: AsyncIterable<Utterance & { span?: GivenSpan }> = spans
    ? cutSpans(blocks, spans)
    : findUtterances(blocks);
  const segments = new Map<GivenSpan, Segment>();
  let unknownSeconds = 0;
  for await (const { utterance, language, text, words } of transcriber.hear(utterances, !spans)) {
    signal?.throwIfAborted();
    onProgress?.({ task: `Transcribing ${source.name}`, done: utterance.end, total: duration });
    if (language === null) unknownSeconds += utterance.end - utterance.start;
    else if (!text && !spans) continue;
    const span = utterance.span ?? { start: utterance.start, end: utterance.end, speaker: null };
    const { start, end, speaker } = span;
    const segment = segments.get(span) ?? { start, end, speaker, language, text: '', words: [], draft: true };
    segments.set(span, segment);
    segment.text = `${segment.text} ${text.trim()}`.trim();
    const time = (offset: number) => Math.max(start, Math.min(end, utterance.start + offset));
    for (const word of words) segment.words.push({ ...word, start: time(word.start), end: time(word.end), language });
  }
  if (unknownSeconds) {
    onNotice?.(
      `${source.name}: ${Math.ceil(unknownSeconds)} s of speech is in no language that the model recognises, and has no text`,
    );
  } else if (!segments.size && !spans) onNotice?.(`${source.name}: no speech was heard`);
  return { segments: [...segments.values()] };
}
