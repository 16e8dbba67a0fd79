import { createOpusDecoder } from '@audio/decode-opus/core';
import { brokenHeader, type Decoder } from '../track.ts';

const nativeRates = [8000, 12000, 16000, 24000, 48000] as const;

/** `config` is the OpusHead packet. Its pre-skip is left to the container, whose times allow for it. */
export async function openOpus(config: Uint8Array, preferredRate?: number): Promise<Decoder> {
  const head = Buffer.from(config);
  const channels = head.readUInt8(9);
  const layout = head.readUInt8(18)
    ? { streamCount: head[19], coupledStreamCount: head[20], channelMappingTable: head.subarray(21, 21 + channels) }
    : {};
  const sampleRate = nativeRates.find((rate) => rate === preferredRate) ?? 48000;
  const decoder = await createOpusDecoder();
  try {
    decoder.configure({ sampleRate, channels, outputGain: head.readInt16LE(16), ...layout });
  } catch {
    throw brokenHeader();
  }
  return {
    decode(packets) {
      const { channelData, errors } = decoder.decodeFrames(packets);
      if (errors[0]) throw new Error(errors[0].message);
      return { sampleRate, channels: channelData };
    },
    [Symbol.dispose]: () => decoder.free(),
  };
}
