/** Cuts a stream of 16 kHz samples into utterances: by voice activity, or at given times. */
import { quietestPoint } from '../signal/quiet-points.ts';
import { SampleWindow } from '../signal/sample-window.ts';
import { sampleRate } from '../signal/spectrum.ts';
import { voiceDetector, voiceFrame } from './silero.ts';

/** Seconds from the start of the audio. */
export interface Span {
  start: number;
  end: number;
}

export interface Utterance extends Span {
  samples: Float32Array;
}

const inFrames = (seconds: number) => Math.round((seconds * sampleRate) / voiceFrame);
const E = process.env;
const [startsAbove, endsBelow] = [+(E.ON ?? 0.4), +(E.OFF ?? 0.15)];
const shortestPause = inFrames(+(E.PAUSE ?? 0.4));
const shortestSpeech = inFrames(0.1);
/** Kept on each side, or up to the middle of a shorter pause. */
const lead = inFrames(+(E.LEAD ?? 0.3));
const longest = inFrames(20);
const block = inFrames(10);

export async function* findUtterances(blocks: AsyncIterable<Float32Array>): AsyncGenerator<Utterance> {
  await using window = new SampleWindow(blocks);
  await using detector = await voiceDetector();
  const read = (from: number, to: number) => window.read(from * voiceFrame, to * voiceFrame);
  const take = async (from: number, to: number): Promise<Utterance> => {
    const samples = await read(from, to);
    const start = (from * voiceFrame) / sampleRate;
    return { start, end: start + samples.length / sampleRate, samples };
  };

  let open: { from: number; lastSpeech: number; spoken: number } | undefined;
  let frame = 0;
  for (let samples = await read(0, block); samples.length; samples = await read(frame, frame + block)) {
    for (const chance of await detector.next(samples)) {
      const silence = open ? frame - open.lastSpeech - 1 : 0;
      const speaking = chance >= (open && silence < shortestPause ? endsBelow : startsAbove);
      let from = Math.max(0, frame - lead);
      if (open && (speaking ? silence >= shortestPause : silence >= Math.max(shortestPause, 2 * lead))) {
        const to = open.lastSpeech + 1 + Math.min(lead, silence >> 1);
        if (open.spoken >= shortestSpeech) yield await take(open.from, to);
        from = Math.max(from, to);
        open = undefined;
      }
      if (speaking) open = { from: open?.from ?? from, lastSpeech: frame, spoken: (open?.spoken ?? 0) + 1 };
      if (speaking && open && frame - open.from >= longest) {
        const held = await read(open.from, frame);
        const cut = open.from + Math.round(quietestPoint(held, held.length >> 2, held.length - sampleRate) / voiceFrame);
        yield await take(open.from, cut);
        open.from = cut;
      }
      frame++;
    }
    window.dropBefore((open?.from ?? frame - lead) * voiceFrame);
  }
  if (open && open.spoken >= shortestSpeech) yield await take(open.from, open.lastSpeech + 1 + lead);
}

/** Each span with its samples, in order of start. One that lies beyond the end of the audio has none. */
export async function* cutSpans<T extends Span>(
  blocks: AsyncIterable<Float32Array>,
  spans: T[],
): AsyncGenerator<T & Utterance> {
  await using window = new SampleWindow(blocks);
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    const [from, to] = [Math.max(0, Math.round(span.start * sampleRate)), Math.round(span.end * sampleRate)];
    window.dropBefore(from);
    yield { ...span, samples: await window.read(from, to) };
  }
}
