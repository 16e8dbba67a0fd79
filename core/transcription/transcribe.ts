/** From a file to a draft transcript, by either kind of model. */
import type { Watch } from '../../native-models/progress.ts';
import type { Recognised } from '../../native-models/recognised.ts';
import { cutSpans, findUtterances, type Utterance } from '../../native-models/voice/utterances.ts';
import { openSpeech } from '../audio/speech.ts';
import type { ByteSource } from '../byte-source.ts';
import { type Span, totalLength } from '../formats/spans.ts';
import type { Segment, Transcript } from '../transcript.ts';
import { outside } from './outside.ts';

export type Heard<T> = Recognised & { utterance: T; language: string | null };

export interface Transcriber extends AsyncDisposable {
  /** Each utterance in turn, or each stretch of it in one language, with word times from its start. `found` says that voice activity chose them. */
  hear<T extends Utterance>(utterances: AsyncIterable<T>, found: boolean): AsyncIterable<Heard<T>>;
}

/** Where it has a language, that is not worked out again. */
type GivenSpan = Pick<Segment, 'start' | 'end' | 'speaker'> & { language?: string | null };

export interface TranscribeOptions<T extends GivenSpan = GivenSpan> extends Watch {
  /** Gives one segment for each of these, in order of start. Otherwise the speech is found. */
  spans?: T[];
  /** Speech found within these is left out. */
  avoid?: Span[];
}

export async function transcribe(
  transcriber: Transcriber,
  source: ByteSource,
  options: TranscribeOptions = {},
): Promise<Transcript> {
  return { segments: await Array.fromAsync(draftSegments(transcriber, source, options), ({ segment }) => segment) };
}

/** Each segment as soon as it is whole, with the given span that it is for. */
export async function* draftSegments<T extends GivenSpan>(
  transcriber: Transcriber,
  source: ByteSource,
  options: TranscribeOptions<T>,
): AsyncGenerator<{ segment: Segment; span?: T }> {
  const { spans, avoid = [], onProgress, onNotice, signal } = options;
  const { duration, blocks } = await openSpeech(source, options);
  const utterances: AsyncIterable<Utterance & { span?: T; last?: boolean }> = spans
    ? cutSpans(blocks, spans)
    : outside(findUtterances(blocks), avoid);
  let segment: Segment | undefined;
  let [unknownSeconds, heard] = [0, false];
  for await (const { utterance, language, text, words } of transcriber.hear(utterances, !spans)) {
    signal?.throwIfAborted();
    onProgress?.({ task: `Transcribing ${source.name}`, done: utterance.end, total: duration });
    if (language === null) unknownSeconds += utterance.end - utterance.start;
    else if (!text && !spans) continue;
    const { span, last = true } = utterance;
    const { start, end } = span ?? utterance;
    segment ??= { start, end, speaker: span?.speaker ?? null, language, text: '', words: [], draft: true };
    segment.text = `${segment.text} ${text.trim()}`.trim();
    const time = (offset: number) => Math.max(start, Math.min(end, utterance.start + offset));
    for (const word of words) segment.words.push({ ...word, start: time(word.start), end: time(word.end), language });
    if (!last) continue;
    segment.language = mainLanguage(segment);
    yield { segment, span };
    [segment, heard] = [undefined, true];
  }
  if (unknownSeconds) {
    onNotice?.(
      `${source.name}: ${Math.ceil(unknownSeconds)} s of speech is in no language that the model recognises, and has no text`,
    );
  } else if (!heard && !spans && !avoid.length) onNotice?.(`${source.name}: no speech was heard`);
}

function mainLanguage({ words, language }: Segment): string | null {
  const byLanguage = [...Map.groupBy(words, (word) => word.language)];
  return byLanguage.sort(([, a], [, b]) => totalLength(b) - totalLength(a))[0]?.[0] ?? language;
}
