import type { Reader } from './reader.ts';

/** A frame of MP3 (or MPEG layer 1 or 2), or of AAC in ADTS. */
export interface Frame {
  kind: 'mp3' | 'aac';
  offset: number;
  size: number;
  samples: number;
  sampleRate: number;
}

const aacRates = [96000, 88200, 64000, 48000, 44100, 32000, 24000, 22050, 16000, 12000, 11025, 8000, 7350];
const mpeg1Rates = [44100, 48000, 32000];
// kbit/s, [layer - 1][index]
const mpeg1Bitrates = [
  [0, 32, 64, 96, 128, 160, 192, 224, 256, 288, 320, 352, 384, 416, 448],
  [0, 32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384],
  [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320],
];
const mpeg2LowBitrates = [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];
const mpeg2Bitrates = [
  [0, 32, 48, 56, 64, 80, 96, 112, 128, 144, 160, 176, 192, 224, 256],
  mpeg2LowBitrates,
  mpeg2LowBitrates,
];

export function frameAt(reader: Reader, offset: number): Frame | undefined {
  const head = reader.bytes(offset, 7);
  if (head.length < 7 || head[0] !== 0xff || head[1]! < 0xe0) return undefined;
  return (head[1]! & 0xf6) === 0xf0 ? adtsFrame(head, offset) : mp3Frame(head, offset);
}

export const alike = (a: Frame, b: Frame) =>
  a.kind === b.kind && a.sampleRate === b.sampleRate && a.samples === b.samples;

/** The first frame in a range that others follow: any bytes may look like one header, but hardly like four. */
export function findFrame(reader: Reader, from: number, to?: number): Frame | undefined {
  for (const offset of reader.offsetsOf(0xff, from, to)) {
    const first = frameAt(reader, offset);
    if (first && isFollowed(reader, first, 3)) return first;
  }
  return undefined;
}

function isFollowed(reader: Reader, frame: Frame, count: number): boolean {
  const end = frame.offset + frame.size;
  if (count === 0 || end === reader.size) return true;
  const next = frameAt(reader, end);
  return next !== undefined && alike(frame, next) && isFollowed(reader, next, count - 1);
}

function adtsFrame(head: Buffer, offset: number): Frame | undefined {
  const sampleRate = aacRates[(head[2]! >> 2) & 15];
  const size = (head.readUInt32BE(2) >> 5) & 0x1fff;
  return sampleRate && size > 7 ? { kind: 'aac', offset, size, samples: 1024, sampleRate } : undefined;
}

function mp3Frame(head: Buffer, offset: number): Frame | undefined {
  const slowdown = [4, 0, 2, 1][(head[1]! >> 3) & 3]; // MPEG 2.5, reserved, 2, 1
  const layer = 4 - ((head[1]! >> 1) & 3);
  const bitrate = (slowdown === 1 ? mpeg1Bitrates : mpeg2Bitrates)[layer - 1]?.[head[2]! >> 4];
  const fullRate = mpeg1Rates[(head[2]! >> 2) & 3];
  if (!slowdown || !bitrate || !fullRate) return undefined;
  const sampleRate = fullRate / slowdown;
  const samples = layer === 1 ? 384 : layer === 3 && slowdown > 1 ? 576 : 1152;
  const slot = layer === 1 ? 4 : 1;
  const slots = Math.floor((samples * bitrate * 125) / sampleRate / slot) + ((head[2]! >> 1) & 1);
  return { kind: 'mp3', offset, size: slots * slot, samples, sampleRate };
}
