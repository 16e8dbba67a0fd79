import { FLACDecoder } from '@wasm-audio-decoders/flac';
import type { Decoder } from '../track.ts';
import { quietly } from './quietly.ts';

export async function openFlac(): Promise<Decoder> {
  const decoder = new FLACDecoder();
  await decoder.ready;
  return {
    async decode(packets) {
      const { channelData, sampleRate } = await quietly(() => decoder.decodeFrames(packets));
      return { sampleRate, channels: channelData };
    },
    [Symbol.dispose]: () => decoder.free(),
  };
}
