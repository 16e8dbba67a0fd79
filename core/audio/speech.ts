import type { Watch } from '../../native-models/progress.ts';
import { resample } from '../../native-models/signal/resample.ts';
import { sampleRate } from '../../native-models/signal/spectrum.ts';
import type { ByteSource } from '../byte-source.ts';
import { openAudio } from './decode.ts';

/** A file's sound as the engine hears it: 16 kHz mono. */
export async function openSpeech(source: ByteSource, { onNotice }: Watch = {}) {
  const audio = await openAudio(source, { preferredRate: sampleRate, onNotice });
  return { duration: audio.duration, blocks: resample(audio.blocks(), audio.sampleRate) };
}
