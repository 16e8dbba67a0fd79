import { brokenHeader, type Codec, checkLimits, type Track } from '../track.ts';
import type { Reader } from './reader.ts';

interface Frame {
  offset: number;
  /** In samples. */
  start: number;
  length: number;
}

/** Bytes beyond which a frame must have a damaged stretch after it: 65535 samples of 8 channels, uncompressed. */
const largestFrame = 1 << 21;

export function openFlacFile(reader: Reader, start: number): Track {
  const info = reader.bytes(start + 8, 18);
  const blockSize = info.readUInt16BE(2);
  const sampleRate = info.readUIntBE(10, 3) >> 4;
  const promised = info.readUIntBE(13, 5) % 2 ** 36;
  checkLimits(sampleRate, ((info[12]! >> 1) & 7) + 1);
  if (!blockSize) throw brokenHeader();
  let firstFrame = start + 4;
  for (let last = false; !last;) {
    const head = reader.bytes(firstFrame, 4).readInt32BE();
    last = head < 0;
    firstFrame += 4 + (head & 0xffffff);
  }

  const codec: Codec = { name: 'flac' };
  // A recording that was never closed gives no length, but its last frames do.
  const lastFrame = () => [...frames(reader, Math.max(firstFrame, reader.size - largestFrame), blockSize)].at(-1);
  return {
    duration: (promised || endOf(lastFrame())) / sampleRate,
    *runs(report) {
      let previous: Frame | undefined;
      const runOf = ({ offset, start }: Frame, end: number) => {
        const packets = [reader.bytes(offset, Math.min(end - offset, largestFrame))];
        return { codec, packets, start: start / sampleRate };
      };
      for (const frame of frames(reader, firstFrame, blockSize)) {
        if (frame.start !== endOf(previous)) report('damaged');
        if (previous) yield runOf(previous, frame.offset);
        previous = frame;
      }
      const truncated = endOf(previous) < promised;
      if (truncated) report('truncated');
      else if (previous)
        yield runOf(previous, reader.text(reader.size - 128, 3) === 'TAG' ? reader.size - 128 : reader.size);
    },
  };
}

const endOf = (frame: Frame | undefined) => (frame ? frame.start + frame.length : 0);

/** Frames do not give their size, and sound can look like a header: a true one continues a neighbour's count. */
function* frames(reader: Reader, from: number, blockSize: number): Generator<Frame> {
  let expected = 0;
  let doubtful: Frame | undefined;
  for (const offset of reader.offsetsOf(0xff, from)) {
    const frame = frameAt(reader, offset, blockSize);
    if (!frame) continue;
    const resumes = doubtful && frame.start === endOf(doubtful);
    if (frame.start !== expected) {
      if (!resumes) {
        doubtful = frame;
        continue;
      }
      yield doubtful!;
    }
    yield frame;
    expected = endOf(frame);
    doubtful = undefined;
  }
}

function frameAt(reader: Reader, offset: number, blockSize: number): Frame | undefined {
  const head = reader.bytes(offset, 16);
  if (head.length < 10 || (head[1]! & 0xfe) !== 0xf8) return undefined;

  // The frame's number, or with variable block sizes its first sample's, is coded as UTF-8 codes a character.
  const leadingOnes = Math.clz32(~head[4]! << 24);
  let number = head[4]! & (0x7f >> leadingOnes);
  let at = 5;
  for (; at < 4 + leadingOnes; at++) number = number * 64 + (head[at]! & 0x3f);

  const sizeCode = head[2]! >> 4;
  let length = sizeCode === 1 ? 192 : sizeCode < 6 ? 144 << sizeCode : 1 << sizeCode;
  if (sizeCode === 6) length = head[at++]! + 1;
  if (sizeCode === 7) length = head[at++]! * 256 + head[at++]! + 1;
  const rateCode = head[2]! & 15;
  at += rateCode === 12 ? 1 : rateCode > 12 ? 2 : 0;
  if (crc8(head.subarray(0, at)) !== head[at]) return undefined;
  return { offset, start: head[1]! & 1 ? number : number * blockSize, length };
}

function crc8(bytes: Buffer): number {
  let crc = 0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = crc & 0x80 ? (crc << 1) ^ 0x107 : crc << 1;
  }
  return crc;
}
