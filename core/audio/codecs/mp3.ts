import { MPEGDecoder } from 'mpg123-decoder';
import type { Decoder } from '../track.ts';
import { quietly } from './quietly.ts';

export async function openMp3(): Promise<Decoder> {
  const decoder = new MPEGDecoder({ enableGapless: false });
  await decoder.ready;
  return {
    decode(packets) {
      const { channelData, sampleRate } = quietly(() => decoder.decodeFrames(packets));
      // mpg123 gives mono as two equal channels.
      const mono = packets[0]![3]! >> 6 === 3;
      return { sampleRate, channels: mono ? channelData.slice(0, 1) : channelData };
    },
    [Symbol.dispose]: () => decoder.free(),
  };
}
