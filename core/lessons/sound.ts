/** Stretches of recordings as one MP3 stream, from which each can also be cut alone. Nothing else of them is in it. */
import { registerMp3Encoder } from '@mediabunny/mp3-encoder';
import { AudioSample, AudioSampleSource, BufferTarget, Mp3OutputFormat, Output } from 'mediabunny';
import type { Watch } from '../../native-models/progress.ts';
import { sampleRate } from '../../native-models/signal/spectrum.ts';
import { cutSpans } from '../../native-models/voice/utterances.ts';
import { openSpeech } from '../audio/speech.ts';
import { length, type Span, totalLength } from '../formats/spans.ts';
import { openRecording } from '../project/recordings.ts';
import type { Vault } from '../project/vault.ts';

export type Clip = Span & { recordingId: string };

const bitrate = 40_000;
/** At this rate every frame has the same whole number of bytes. */
const frameSamples = 576;
const frameBytes = (frameSamples * bitrate) / 8 / sampleRate;
/** In samples: how late LAME and a decoder together make the sound. */
const delay = 1105;
/** Silence on either side of a clip. A frame may keep its data in the two before it. */
const gapFrames = 5;
const fadeSamples = 80;

registerMp3Encoder();

export async function encodeClips<T extends Clip>(vault: Vault, clips: T[], watch: Watch = {}) {
  const output = new Output({ format: new Mp3OutputFormat({ xingHeader: false }), target: new BufferTarget() });
  const track = new AudioSampleSource({ codec: 'mp3', bitrate });
  output.addAudioTrack(track);
  await output.start();
  let [written, done] = [0, 0];
  async function add(data: Float32Array): Promise<void> {
    const sample = new AudioSample({
      data,
      format: 'f32',
      numberOfChannels: 1,
      sampleRate,
      timestamp: written / sampleRate,
    });
    written += data.length;
    await track.add(sample);
    sample.close();
  }
  const pause = () => add(new Float32Array((gapFrames + 1) * frameSamples - (written % frameSamples)));
  const [places, total] = [new Map<T, { from: number; to: number; at: number }>(), totalLength(clips)];
  try {
    await pause();
    for (const [id, own] of Map.groupBy(clips, ({ recordingId }) => recordingId)) {
      using source = openRecording(vault, id);
      for await (const { span, samples: given, last, ...part } of cutSpans((await openSpeech(source)).blocks, own)) {
        watch.signal?.throwIfAborted();
        const [samples, isFirst] = [given.slice(), !places.has(span)];
        for (let i = 0; i < Math.min(fadeSamples, samples.length); i++) {
          if (isFirst) samples[i]! *= i / fadeSamples;
          if (last) samples[samples.length - 1 - i]! *= i / fadeSamples;
        }
        if (isFirst) places.set(span, { from: written / frameSamples - 1, to: 0, at: (written + delay) / sampleRate });
        if (samples.length) await add(samples);
        if (last) await pause();
        places.get(span)!.to = Math.ceil(written / frameSamples) - 2;
        done += length(part);
        watch.onProgress?.({ task: 'Making the sound', done, total });
      }
    }
    await output.finalize();
  } catch (error) {
    await output.cancel();
    throw error;
  }
  const bytes = Buffer.from(output.target.buffer!);
  return {
    bytes,
    seconds: (bytes.length * 8) / bitrate,
    /** From a time in a clip's recording to the time in the stream. */
    timeOf: (clip: T, seconds: number) => places.get(clip)!.at + seconds - clip.start,
    alone: (clip: T) => bytes.subarray(places.get(clip)!.from * frameBytes, places.get(clip)!.to * frameBytes),
  };
}

export type Sound<T extends Clip> = Awaited<ReturnType<typeof encodeClips<T>>>;
