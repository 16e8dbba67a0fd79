/** From a file to a draft transcript, by either kind of model. */
import type { Watch } from '../../native-models/progress.ts';
import type { Print } from '../../native-models/speakers/prints.ts';
import type { VoiceSpace } from '../../native-models/speakers/voice-space.ts';
import { cutSpans, findUtterances, type Utterance } from '../../native-models/voice/utterances.ts';
import { openSpeech } from '../audio/speech.ts';
import type { ByteSource } from '../byte-source.ts';
import { type Span, totalLength } from '../formats/spans.ts';
import type { Segment, Transcript } from '../transcript.ts';
import { voiceLabel } from '../voices/label.ts';
import { groupByVoice, sampleOf, type VoiceSample } from '../voices/sample.ts';
import type { Heard } from './heard.ts';
import { outside } from './outside.ts';

export interface Transcriber extends AsyncDisposable {
  /** Each utterance in turn, or each stretch of it, with word times from its start. `found` says that voice activity chose them. */
  hear<T extends Utterance>(utterances: AsyncIterable<T>, found: boolean): AsyncIterable<Heard<T>>;
  /** Only a community model tells voices apart. */
  voices?: { space: VoiceSpace; suggest(placed: Print): string | undefined };
}

/** Where it has a language, that is not worked out again. */
type GivenSpan = Pick<Segment, 'start' | 'end' | 'speaker'> & { language?: string | null };

export interface TranscribeOptions<T extends GivenSpan = GivenSpan> extends Watch {
  /** Gives one segment for each of these, in order of start. Otherwise the speech is found. */
  spans?: T[];
  /** Speech found within these is left out. */
  avoid?: Span[];
}

/** Speech that was found is put down to numbered voices, unless there is only one and it is not known. */
export async function transcribe(
  transcriber: Transcriber,
  source: ByteSource,
  options: TranscribeOptions = {},
): Promise<Transcript> {
  const drafts = await Array.fromAsync(draftSegments(transcriber, source, options));
  const samples = new Map(drafts.flatMap(({ segment, voice, span }) => (voice && !span ? [[segment, voice]] : [])));
  const groups = groupByVoice(samples);
  for (const [i, { members, placed }] of groups.entries()) {
    const name = transcriber.voices!.suggest(placed);
    for (const segment of name || groups.length > 1 ? members : []) segment.speaker = voiceLabel(i + 1, name);
  }
  return { segments: drafts.map(({ segment }) => segment) };
}

/** Each segment as soon as it is whole, with the given span that it is for. */
export async function* draftSegments<T extends GivenSpan>(
  transcriber: Transcriber,
  source: ByteSource,
  options: TranscribeOptions<T>,
): AsyncGenerator<{ segment: Segment; span?: T; voice?: VoiceSample; unaided: string }> {
  const { spans, avoid = [], onProgress, onNotice, signal } = options;
  const { duration, blocks } = await openSpeech(source, options);
  type Own = Utterance & { span?: T; last?: boolean };
  const utterances: AsyncIterable<Own> = spans ? cutSpans(blocks, spans) : outside(findUtterances(blocks), avoid);
  const waiting: Heard<Own>[] = [];
  let [unknownSeconds, anyHeard] = [0, false];
  for await (const heard of transcriber.hear(utterances, !spans)) {
    const { span, last = true, start, end, sung } = heard.utterance;
    signal?.throwIfAborted();
    onProgress?.({ task: `Transcribing ${source.name}`, done: end, total: duration });
    if (heard.language === null) unknownSeconds += end - start;
    else if (!heard.text && !spans && !sung) continue;
    if (waiting.push(heard) && !last) continue;
    const parts = waiting.splice(0);
    const prints = parts.flatMap((part) => part.blocks ?? []);
    const voice = transcriber.voices && !sung ? await sampleOf(transcriber.voices.space, prints) : undefined;
    const unaided = parts.map((part) => part.unaided ?? part.text).join(' ');
    yield { segment: joined(parts, span ?? { start, end, speaker: null }), span, voice, unaided };
    anyHeard = true;
  }
  if (unknownSeconds) {
    onNotice?.(
      `${source.name}: ${Math.ceil(unknownSeconds)} s of speech is in no language that the model recognises, and has no text`,
    );
  } else if (!anyHeard && !spans && !avoid.length) onNotice?.(`${source.name}: no speech was heard`);
}

/** Its language is that of the stretches with most speech, whatever words they have borrowed. */
function joined(parts: Heard<Utterance>[], { start, end, speaker }: GivenSpan): Segment {
  const words = parts.flatMap(({ utterance, language, words: own }) => {
    const time = (offset: number) => Math.max(start, Math.min(end, utterance.start + offset));
    return own.map((word) => ({
      ...word,
      start: time(word.start),
      end: time(word.end),
      language: word.language ?? language,
      borrowed: word.language !== undefined,
    }));
  });
  const spoken = (some: typeof parts) => totalLength(some.flatMap((part) => part.words));
  const [language] = [...Map.groupBy(parts, (part) => part.language)].reduce((a, b) =>
    spoken(b[1]) > spoken(a[1]) ? b : a,
  );
  const text = parts.flatMap((part) => part.text.trim() || []).join(' ');
  return { start, end, speaker, language, text, words, draft: true };
}
