import { type OggVorbisDecodedAudio, OggVorbisDecoder } from '@wasm-audio-decoders/ogg-vorbis';
import type { Decoder } from '../track.ts';

/** The package's public methods take only Ogg, and WebM has bare packets. The tests notice if this layer changes. */
interface PacketLayer {
  sendSetupHeader(header: Uint8Array): void;
  initDsp(): void;
  decodePackets(packets: Uint8Array[]): OggVorbisDecodedAudio;
}

export async function openVorbis([identification, _comments, setup]: Uint8Array[]): Promise<Decoder> {
  const decoder = new OggVorbisDecoder();
  await decoder.ready;
  const layer = (decoder as unknown as { _decoder: PacketLayer })._decoder;
  layer.sendSetupHeader(identification!);
  layer.sendSetupHeader(setup!);
  layer.initDsp();
  return {
    decode(packets) {
      const { channelData, sampleRate, errors } = layer.decodePackets(packets);
      if (errors[0]) throw new Error(errors[0].message);
      return { sampleRate, channels: channelData };
    },
    [Symbol.dispose]: () => decoder.free(),
  };
}
