import { resample } from '../../native-models/signal/resample.ts';
import { openAudio } from '../audio/decode.ts';
import { wavHeader } from '../audio/wav-header.ts';
import type { Recording } from '../project/recordings.ts';
import type { Vault } from '../project/vault.ts';
import { listeningFormat, peaksPerSecond } from './layout.ts';
import { copyFile, peaksFile } from './sound-cache.ts';

const { sampleRate } = listeningFormat;

export const copyBytes = ({ duration }: Recording) => 2 * Math.round(duration * sampleRate);

/** Makes a recording's listening copy and its peaks. */
export async function prepareSound(vault: Vault, recording: Recording): Promise<void> {
  using source = vault.read(recording.file);
  using copy = vault.create(copyFile(recording));
  const audio = await openAudio(source, { preferredRate: sampleRate });
  const length = copyBytes(recording) / 2;
  const samplesPerPeak = sampleRate / peaksPerSecond;
  const peaks = new Float32Array(Math.ceil(length / samplesPerPeak));
  copy.write(wavHeader(listeningFormat, 2 * length));
  let done = 0;
  for await (const block of resample(audio.blocks(), audio.sampleRate, sampleRate)) {
    const levels = new Int16Array(Math.min(block.length, length - done));
    for (let i = 0; i < levels.length; i++, done++) {
      const sample = Math.max(-1, Math.min(1, block[i]!));
      const at = Math.floor(done / samplesPerPeak);
      levels[i] = Math.round(sample * 32767);
      peaks[at] = Math.max(peaks[at]!, Math.abs(sample));
    }
    copy.write(new Uint8Array(levels.buffer));
  }
  copy.write(new Uint8Array(2 * (length - done)));
  vault.write(peaksFile(recording), [Uint8Array.from(peaks, (peak) => Math.round(255 * Math.sqrt(peak)))]);
  copy.finish();
}
