export interface PcmFormat {
  sampleRate: number;
  channels: number;
  bits: number;
}

/** Always this long: a JUNK chunk keeps the place that RF64 needs for its sizes. */
export const headerBytes = 80;

/** RF64 beyond 4 GB. Without `dataBytes`, for a file still being written, the sizes say "to the end". */
export function wavHeader({ sampleRate, channels, bits }: PcmFormat, dataBytes?: number): Uint8Array {
  const header = Buffer.alloc(headerBytes);
  const frameBytes = (channels * bits) / 8;
  const riffBytes = headerBytes - 8 + (dataBytes ?? 0) + ((dataBytes ?? 0) % 2);
  const isLarge = riffBytes >= 0xffffffff;
  const size = (bytes = 0) => (isLarge || dataBytes === undefined ? 0xffffffff : bytes);
  header.write(isLarge ? 'RF64' : 'RIFF');
  header.writeUInt32LE(size(riffBytes), 4);
  header.write(isLarge ? 'WAVEds64' : 'WAVEJUNK', 8);
  header.writeUInt32LE(28, 16);
  const largeSizes = isLarge ? [riffBytes, dataBytes!, dataBytes! / frameBytes] : [];
  for (const [i, value] of largeSizes.entries()) header.writeBigUInt64LE(BigInt(value), 20 + 8 * i);
  header.write('fmt ', 48);
  header.writeUInt32LE(16, 52);
  header.writeUInt16LE(1, 56);
  header.writeUInt16LE(channels, 58);
  header.writeUInt32LE(sampleRate, 60);
  header.writeUInt32LE(sampleRate * frameBytes, 64);
  header.writeUInt16LE(frameBytes, 68);
  header.writeUInt16LE(bits, 70);
  header.write('data', 72);
  header.writeUInt32LE(size(dataBytes), 76);
  return header;
}
