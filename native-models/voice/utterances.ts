/** Cuts a stream of 16 kHz samples into utterances: by voice activity, or at given times. */
import { quietestPoint } from '../signal/quietest-point.ts';
import { SampleWindow } from '../signal/sample-window.ts';
import { sampleRate } from '../signal/spectrum.ts';
import { voiceDetector, voiceFrame } from './silero.ts';
import { singingDetector } from './singing.ts';

/** Seconds from the start of the audio. */
export interface Span {
  start: number;
  end: number;
}

/** At most 20 s long, since attention's cost grows with the square of the length. */
export interface Utterance extends Span {
  samples: Float32Array;
  /** It was found by its pitch, with under a second of speech, and so is song or music. */
  sung?: boolean;
}

const inFrames = (seconds: number) => Math.round((seconds * sampleRate) / voiceFrame);
const [startsAbove, endsBelow] = [0.4, 0.15];
const shortestPause = inFrames(0.4);
const shortestSpeech = inFrames(0.1);
/** Kept on each side, or up to the middle of a shorter pause. */
const lead = inFrames(0.3);
const longest = 20 * sampleRate;
const block = inFrames(10);

/** In frames. `spoken` counts the `sung` too. */
interface Open {
  from: number;
  lastSpeech: number;
  spoken: number;
  sung: number;
}

export async function* findUtterances(blocks: AsyncIterable<Float32Array>): AsyncGenerator<Utterance> {
  await using window = new SampleWindow(blocks);
  await using detector = await voiceDetector();
  const read = (from: number, to: number) => window.read(from * voiceFrame, to * voiceFrame);
  const singing = singingDetector();
  const take = async (from: number, to: number, { spoken, sung }: Open): Promise<Utterance> => {
    const samples = await read(from, to);
    const start = (from * voiceFrame) / sampleRate;
    return {
      start,
      end: start + samples.length / sampleRate,
      samples,
      sung: spoken - sung < Math.min(sung, inFrames(1)),
    };
  };

  let open: Open | undefined;
  let frame = 0;
  for (let samples = await read(0, block); samples.length; samples = await read(frame, frame + block)) {
    const chances = await detector.next(samples);
    const sung = singing(
      samples,
      Array.from(chances, (chance) => chance >= startsAbove),
    );
    for (const [i, chance] of chances.entries()) {
      const silence = open ? frame - open.lastSpeech - 1 : 0;
      const speaking = sung[i] || chance >= (open && silence < shortestPause ? endsBelow : startsAbove);
      let from = Math.max(0, frame - lead);
      if (open && (speaking ? silence >= shortestPause : silence >= Math.max(shortestPause, 2 * lead))) {
        const to = open.lastSpeech + 1 + Math.min(lead, silence >> 1);
        if (open.spoken >= shortestSpeech) yield await take(open.from, to, open);
        from = Math.max(from, to);
        open = undefined;
      }
      if (speaking) {
        open ??= { from, lastSpeech: frame, spoken: 0, sung: 0 };
        open = { ...open, lastSpeech: frame, spoken: open.spoken + 1, sung: open.sung + +sung[i]! };
      }
      if (speaking && open && (frame + lead - open.from) * voiceFrame >= longest) {
        const cut = open.from + Math.round(whereToCut(await read(open.from, frame)) / voiceFrame);
        yield await take(open.from, cut, open);
        open = { ...open, from: cut, spoken: frame - cut, sung: (open.sung * (frame - cut)) / open.spoken };
      }
      frame++;
    }
    window.dropBefore((open?.from ?? frame - lead) * voiceFrame);
  }
  if (open && open.spoken >= shortestSpeech) yield await take(open.from, open.lastSpeech + 1 + lead, open);
}

/** Leaves neither side very short. */
function whereToCut(samples: Float32Array): number {
  return quietestPoint(samples, samples.length >> 2, samples.length - 2 * sampleRate);
}

/**
 * The utterances of each span, in order of start: the whole of it, or its parts if it is long.
 * A span that lies beyond the end of the audio gives one with no samples.
 */
export async function* cutSpans<T extends Span>(
  blocks: AsyncIterable<Float32Array>,
  spans: T[],
): AsyncGenerator<Utterance & { span: T; last: boolean }> {
  await using window = new SampleWindow(blocks);
  const position = (seconds: number) => Math.max(0, Math.round(seconds * sampleRate));
  const sorted = spans.toSorted((a, b) => a.start - b.start);
  for (const [i, span] of sorted.entries()) {
    for (let from = position(span.start), last = false; !last;) {
      window.dropBefore(Math.min(from, position(sorted[i + 1]?.start ?? Infinity)));
      let samples = await window.read(from, Math.min(position(span.end), from + longest + 1));
      last = samples.length <= longest;
      if (!last) samples = samples.subarray(0, whereToCut(samples));
      yield { start: from / sampleRate, end: (from + samples.length) / sampleRate, samples, span, last };
      from += samples.length;
    }
  }
}

/** Takes the samples out of any utterance in which nobody speaks. */
export async function* muteNonSpeech<T extends Utterance>(utterances: AsyncIterable<T>): AsyncGenerator<T> {
  await using detector = await voiceDetector();
  for await (const utterance of utterances) {
    const chances = utterance.samples.length ? await detector.next(utterance.samples) : [];
    yield chances.some((chance) => chance >= startsAbove) ? utterance : { ...utterance, samples: new Float32Array(0) };
  }
}

/** Takes the samples out of song and music, for which Whisper invents text. */
export async function* muteSongs<T extends Utterance>(utterances: AsyncIterable<T>): AsyncGenerator<T> {
  for await (const utterance of utterances)
    yield utterance.sung ? { ...utterance, samples: new Float32Array(0) } : utterance;
}
