import type { Frame } from './mpeg-frames.ts';
import type { Reader } from './reader.ts';

/** What an encoder says of an MP3 in a first frame that holds no sound. */
export interface Summary {
  frames?: number;
  bytes?: number;
  /** Decoded samples before and after the recording itself. */
  lead: number;
  tail: number;
}

const decoderDelay = 529;

export function readSummary(reader: Reader, frame: Frame): Summary | undefined {
  if (frame.kind !== 'mp3') return undefined;
  const bytes = reader.bytes(frame.offset, frame.size);
  const text = (offset: number) => bytes.toString('latin1', offset, offset + 4);
  if (text(36) === 'VBRI' && bytes.length >= 54) return { bytes: bytes.readUInt32BE(46), lead: 0, tail: 0 };

  const mono = bytes[3]! >> 6 === 3;
  let offset = 4 + (frame.samples === 1152 ? (mono ? 17 : 32) : mono ? 9 : 17);
  if (!/Xing|Info/.test(text(offset)) || bytes.length < offset + 16) return undefined;
  const flags = bytes.readUInt32BE(offset + 4);
  offset += 8;
  const summary: Summary = { lead: 0, tail: 0 };
  if (flags & 1) summary.frames = bytes.readUInt32BE(offset) || undefined;
  if (flags & 2) summary.bytes = bytes.readUInt32BE(offset + (flags & 1 ? 4 : 0)) || undefined;
  offset += [4, 4, 100, 4].reduce((sum, size, bit) => sum + (flags & (1 << bit) ? size : 0), 0);
  if (/LAME|Lav[fc]/.test(text(offset)) && bytes.length >= offset + 24) {
    const delays = bytes.readUIntBE(offset + 21, 3);
    summary.lead = (delays >> 12) + decoderDelay;
    summary.tail = Math.max(0, (delays & 0xfff) - decoderDelay);
  }
  return summary;
}
