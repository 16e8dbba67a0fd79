import { brokenHeader, type PcmFormat, type Track, unsupported } from '../track.ts';
import { pcmTrack } from './pcm-track.ts';
import type { Reader } from './reader.ts';

const encodings: Record<number, PcmFormat['encoding']> = { 1: 'signed', 3: 'float', 6: 'alaw', 7: 'ulaw' };
const otherFormats: Record<number, string> = { 2: 'ADPCM', 17: 'IMA ADPCM', 49: 'GSM', 85: 'MP3 inside WAV' };
const extensible = 0xfffe;
const plainHeaderSize = 44;
const unknownSize = 0xffffffff;

export function openWav(reader: Reader): Track {
  let format: PcmFormat | undefined;
  let longSize: number | undefined;
  let data: { start: number; size: number | undefined } | undefined;
  for (let offset = 12; offset + 8 <= reader.size && !(format && data);) {
    const id = reader.text(offset, 4);
    const size = reader.bytes(offset + 4, 4).readUInt32LE();
    const start = offset + 8;
    if (id === 'fmt ') format = readFormat(reader.bytes(start, Math.min(size, 40)));
    else if (id === 'ds64') longSize = Number(reader.bytes(start + 8, 8).readBigUInt64LE());
    else if (id === 'data') data = { start, size: size === unknownSize ? longSize : size };
    offset = nextChunk(reader, start + size);
  }
  if (!format || !data) throw brokenHeader();
  return pcmTrack(reader, format, data.start, trustedSize(reader, data.start, data.size));
}

/** Some Android recorders fill in a WAV header's two sizes at the end, over a header that they never wrote. */
export function isHeaderlessWav(reader: Reader): boolean {
  const head = reader.bytes(0, plainHeaderSize);
  if (head.length < plainHeaderSize || head.toString('latin1', 0, 4) !== 'RIFF') return false;
  return head.readUInt32LE(4) === head.readUInt32LE(40) + plainHeaderSize - 8;
}

/** Nothing in the file gives its format, so this takes the one that speech apps record in. */
export function openHeaderlessWav(reader: Reader): Track {
  const format = { encoding: 'signed', width: 2, littleEndian: true, channels: 1, sampleRate: 16000 } as const;
  return pcmTrack(reader, { name: 'pcm', ...format }, plainHeaderSize, undefined, 'headerless');
}

/** A recorder that dies leaves the size at 0 or at its last update, and one that passes 4 GB lets it wrap around. */
function trustedSize(reader: Reader, start: number, size: number | undefined): number | undefined {
  if (size === undefined) return undefined;
  const next = nextChunk(reader, start + size);
  return next + 8 > reader.size || isChunk(reader, next) || /^(ID3|TAG)/.test(reader.text(next, 3)) ? size : undefined;
}

/** Chunks start on even offsets, but some writers leave the padding out. */
function nextChunk(reader: Reader, end: number): number {
  return end % 2 && !isChunk(reader, end) ? end + 1 : end;
}

function isChunk(reader: Reader, offset: number): boolean {
  const head = reader.bytes(offset, 8);
  if (head.length < 8 || !/^\w[\w ]{3}$/.test(head.toString('latin1', 0, 4))) return false;
  return offset + 8 + head.readUInt32LE(4) <= reader.size;
}

function readFormat(chunk: Buffer): PcmFormat {
  const tag = chunk.readUInt16LE(chunk.readUInt16LE(0) === extensible ? 24 : 0);
  const encoding = encodings[tag];
  if (!encoding) throw unsupported(otherFormats[tag] ?? `WAV format ${tag}`);
  const channels = chunk.readUInt16LE(2);
  const needed = Math.ceil(chunk.readUInt16LE(14) / 8);
  // 24 bits may be stored in 4 bytes, which only the block size tells; but some writers get the block size wrong.
  const width = needed === 3 && chunk.readUInt16LE(12) === 4 * channels ? 4 : needed;
  if (!width) throw brokenHeader();
  return {
    name: 'pcm',
    encoding: encoding === 'signed' && width === 1 ? 'unsigned' : encoding,
    width,
    littleEndian: true,
    channels,
    sampleRate: chunk.readUInt32LE(4),
  };
}
