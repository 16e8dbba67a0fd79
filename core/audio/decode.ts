/**
 * Reads the sound of an audio or video file, a block at a time.
 *
 *     using source = openFile('story.m4a');
 *     const audio = await openAudio(source, { onNotice: warn });
 *     for await (const samples of audio.blocks()) listen(samples, audio.sampleRate);
 */
import type { ByteSource } from '../byte-source.ts';
import { explain, Problem } from '../problem.ts';
import { openTrack } from './containers/open-track.ts';
import { MonoBlocks } from './mono-blocks.ts';
import { type Piece, pieces } from './pieces.ts';
import { type Stretch, Timeline } from './timeline.ts';
import { brokenHeader, type Fault, type Report, type Track, Unreadable } from './track.ts';

export { audioExtensions, mimeType } from './file-types.ts';

export interface Audio {
  sampleRate: number;
  /** Seconds; may be an estimate. */
  duration: number;
  /** Mono, in order, from time 0, in blocks of 1 s or less. Each call starts again; stopping early frees the decoder. */
  blocks(): AsyncIterable<Float32Array>;
}

export interface AudioOptions {
  /** Used where the codec can decode straight to this rate. Otherwise the file's own rate is kept. */
  preferredRate?: number;
  /** Told once, while blocks are read, of each kind of fault that the file has. */
  onNotice?: (message: string) => void;
}

const notices: Record<Fault, string> = {
  truncated: 'the file is cut short. Only the sound that is there was read',
  damaged: 'part of its sound is damaged or missing, and was read as silence',
  headerless: 'its header was never finished, so it was read as 16 kHz, 16-bit mono. Listen to check its speed',
};

/** Throws a Problem if the file has no sound that can be read. The caller disposes `source` when done. */
export async function openAudio(source: ByteSource, { preferredRate, onNotice }: AudioOptions = {}): Promise<Audio> {
  const told = new Set<Fault>();
  const report = (fault: Fault) => {
    if (!told.has(fault)) onNotice?.(`${source.name}: ${notices[fault]}`);
    told.add(fault);
  };
  try {
    const track = await openTrack(source);
    const sampleRate = await firstRate(track, preferredRate);
    return {
      sampleRate,
      duration: track.duration,
      async *blocks() {
        try {
          const mono = new MonoBlocks(sampleRate);
          for await (const stretch of placed(pieces(track, report, preferredRate), sampleRate, report))
            for (const block of mono.add(stretch)) yield block;
          yield* mono.flush();
        } catch (error) {
          throw asProblem(error, source.name);
        }
      },
    };
  } catch (error) {
    throw asProblem(error, source.name);
  }
}

/** Only decoding tells the true rate (HE-AAC doubles the one in the header), and whether there is any sound. */
async function firstRate(track: Track, preferredRate?: number): Promise<number> {
  let lastFault: Fault | undefined;
  const remember = (fault: Fault) => {
    lastFault = fault;
  };
  for await (const { sampleRate, length, start = 0, cutoff = Infinity } of pieces(track, remember, preferredRate))
    if (Math.min(start + length / sampleRate, cutoff) > 0) return sampleRate;
  if (lastFault === 'truncated') throw new Unreadable('the file is cut short before any sound');
  if (lastFault === 'damaged') throw new Unreadable('the file is damaged, and none of its sound can be read');
  throw new Unreadable('it holds no sound: the recording has no samples');
}

async function* placed(decoded: AsyncIterable<Piece>, sampleRate: number, report: Report): AsyncGenerator<Stretch> {
  const timeline = new Timeline(sampleRate, report);
  for await (const piece of decoded) {
    if (piece.sampleRate !== sampleRate)
      throw new Unreadable(
        `its sample rate changes from ${sampleRate} to ${piece.sampleRate} Hz. Convert a copy to WAV`,
      );
    for (const stretch of timeline.add(piece)) yield stretch;
  }
  yield* timeline.finish();
}

function asProblem(error: unknown, name: string): Problem {
  if (error instanceof Problem) return error;
  // A header that ends early shows up as a read past the end of a buffer.
  return new Problem(explain(error instanceof RangeError ? brokenHeader() : error, name), { cause: error });
}
