import { type Decoder, type PcmFormat, unsupported } from '../track.ts';

type ReadSample = (view: DataView, offset: number, littleEndian: boolean) => number;

// G.711: a sign, a 3-bit exponent and a 4-bit mantissa, with some bits inverted.
const alaw = Float32Array.from({ length: 256 }, (_, byte) => {
  const exponent = ((byte ^ 0x55) >> 4) & 7;
  const mantissa = (((byte ^ 0x55) & 15) << 4) + 8;
  return (exponent ? (mantissa + 256) << (exponent - 1) : mantissa) / (byte & 0x80 ? 32768 : -32768);
});
const ulaw = Float32Array.from({ length: 256 }, (_, byte) => {
  const magnitude = ((((~byte & 15) << 3) + 132) << ((~byte >> 4) & 7)) - 132;
  return magnitude / (byte & 0x80 ? 32768 : -32768);
});

/** By encoding and bits. */
const readers: Record<string, ReadSample> = {
  unsigned8: (view, offset) => view.getUint8(offset) / 128 - 1,
  signed8: (view, offset) => view.getInt8(offset) / 128,
  signed16: (view, offset, little) => view.getInt16(offset, little) / 2 ** 15,
  signed24: (view, offset, little) =>
    (view.getInt16(little ? offset + 1 : offset, little) * 256 + view.getUint8(little ? offset : offset + 2)) / 2 ** 23,
  signed32: (view, offset, little) => view.getInt32(offset, little) / 2 ** 31,
  float32: (view, offset, little) => view.getFloat32(offset, little),
  float64: (view, offset, little) => view.getFloat64(offset, little),
  alaw8: (view, offset) => alaw[view.getUint8(offset)]!,
  ulaw8: (view, offset) => ulaw[view.getUint8(offset)]!,
};

export function openPcm({ encoding, width, littleEndian, channels, sampleRate }: PcmFormat): Decoder {
  const read = readers[encoding + width * 8];
  if (!read) throw unsupported(`${width * 8}-bit ${encoding} samples`);
  const stride = width * channels;
  return {
    decode(packets) {
      const bytes = packets.length === 1 ? packets[0]! : Buffer.concat(packets);
      const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
      const readChannel = (_: unknown, channel: number) => {
        const samples = new Float32Array(Math.floor(bytes.length / stride));
        for (let i = 0; i < samples.length; i++) samples[i] = read(view, i * stride + channel * width, littleEndian);
        return samples;
      };
      return { sampleRate, channels: Array.from({ length: channels }, readChannel) };
    },
    [Symbol.dispose]() {},
  };
}
