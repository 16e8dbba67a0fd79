import { brokenHeader, type PcmFormat, type Track, unsupported } from '../track.ts';
import { pcmTrack } from './pcm-track.ts';
import type { Reader } from './reader.ts';

/** AIFC's compression types, as departures from big-endian signed samples. */
const compressions: Record<string, Partial<PcmFormat>> = {
  none: {},
  twos: {},
  in24: { width: 3 },
  in32: { width: 4 },
  sowt: { littleEndian: true },
  'raw ': { encoding: 'unsigned' },
  fl32: { encoding: 'float', width: 4 },
  fl64: { encoding: 'float', width: 8 },
  alaw: { encoding: 'alaw', width: 1 },
  ulaw: { encoding: 'ulaw', width: 1 },
};

export function openAiff(reader: Reader): Track {
  const compressed = reader.text(8, 4) === 'AIFC';
  let format: PcmFormat | undefined;
  let data: { start: number; size: number | undefined } | undefined;
  for (let offset = 12; offset + 8 <= reader.size && !(format && data);) {
    const id = reader.text(offset, 4);
    const size = reader.bytes(offset + 4, 4).readUInt32BE();
    if (id === 'COMM') format = readFormat(reader.bytes(offset + 8, 22), compressed);
    else if (id === 'SSND') {
      const lead = 8 + reader.bytes(offset + 8, 4).readUInt32BE();
      // A recording that was never closed has no size yet.
      data = { start: offset + 8 + lead, size: size > lead ? size - lead : undefined };
    }
    offset += 8 + size + (size % 2);
  }
  if (!format || !data) throw brokenHeader();
  return pcmTrack(reader, format, data.start, data.size);
}

function readFormat(chunk: Buffer, compressed: boolean): PcmFormat {
  const type = compressed ? chunk.toString('latin1', 18, 22).toLowerCase() : 'none';
  const compression = compressions[type];
  if (!compression) throw unsupported(`AIFC type ${JSON.stringify(type)}`);
  const width = compression.width ?? Math.ceil(chunk.readUInt16BE(6) / 8);
  if (!width) throw brokenHeader();
  // The rate is an 80-bit float: a biased exponent, then a mantissa with its leading 1 written out.
  const sampleRate = Math.round(chunk.readUInt32BE(10) * 2 ** (chunk.readUInt16BE(8) - 16383 - 31));
  const channels = chunk.readUInt16BE(0);
  return { name: 'pcm', encoding: 'signed', littleEndian: false, channels, sampleRate, ...compression, width };
}
