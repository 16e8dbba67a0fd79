import { checkLimits, type Fault, type PcmFormat, type Track } from '../track.ts';
import type { Reader } from './reader.ts';

const runSize = 1 << 16;

/** Plain samples from `start`, for `size` bytes or to the end of the file. */
export function pcmTrack(reader: Reader, codec: PcmFormat, start: number, size?: number, fault?: Fault): Track {
  checkLimits(codec.sampleRate, codec.channels);
  const frameSize = codec.width * codec.channels;
  const present = Math.max(0, reader.size - start);
  const frames = Math.floor(Math.min(size ?? present, present) / frameSize);
  const framesInRun = Math.ceil(runSize / frameSize);
  return {
    duration: frames / codec.sampleRate,
    *runs(report) {
      if (fault) report(fault);
      for (let frame = 0; frame < frames; frame += framesInRun) {
        const length = Math.min(framesInRun, frames - frame) * frameSize;
        yield { codec, packets: [reader.bytes(start + frame * frameSize, length)] };
      }
      if (size !== undefined && size > present) report('truncated');
    },
  };
}
