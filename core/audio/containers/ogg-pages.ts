import type { Reader } from './reader.ts';

export interface Page {
  offset: number;
  size: number;
  serial: number;
  sequence: number;
  /** Samples from the start of the stream to the end of the last packet that ends here. */
  granule: number;
  first: boolean;
  last: boolean;
  /** Whether the first piece finishes a packet from the page before. */
  continued: boolean;
  /** The pieces that end a packet, and the one that the next page goes on with. */
  pieces: Buffer[];
  unfinished: Buffer | undefined;
}

const crcTable = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte << 24;
  for (let bit = 0; bit < 8; bit++) crc = crc < 0 ? (crc << 1) ^ 0x04c11db7 : crc << 1;
  return crc;
});

/** Every intact page from `offset` on. */
export function* pages(reader: Reader, offset: number): Generator<Page> {
  for (;;) {
    const page = pageAt(reader, offset) ?? findPage(reader, offset);
    if (!page) return;
    yield page;
    offset = page.offset + page.size;
  }
}

function findPage(reader: Reader, from: number): Page | undefined {
  for (const offset of reader.offsetsOf('O'.charCodeAt(0), from)) {
    const page = pageAt(reader, offset);
    if (page) return page;
  }
  return undefined;
}

function pageAt(reader: Reader, offset: number): Page | undefined {
  const head = reader.bytes(offset, 27);
  if (head.length < 27 || head.toString('latin1', 0, 4) !== 'OggS') return undefined;
  const lacing = reader.bytes(offset + 27, head[26]!);
  const size = lacing.reduce((sum, length) => sum + length, 27 + head[26]!);
  const bytes = reader.bytes(offset, size);
  if (bytes.length < size || checksum(bytes) !== head.readInt32LE(22)) return undefined;

  const pieces: Buffer[] = [];
  let start = 27 + lacing.length;
  let end = start;
  for (const length of lacing) {
    end += length;
    if (length === 255) continue;
    pieces.push(bytes.subarray(start, end));
    start = end;
  }
  return {
    offset,
    size,
    serial: head.readUInt32LE(14),
    sequence: head.readUInt32LE(18),
    granule: Number(head.readBigInt64LE(6)),
    continued: (head[5]! & 1) !== 0,
    first: (head[5]! & 2) !== 0,
    last: (head[5]! & 4) !== 0,
    pieces,
    unfinished: start < end ? bytes.subarray(start) : undefined,
  };
}

function checksum(page: Buffer): number {
  let crc = 0;
  // The checksum's own four bytes count as zeros.
  for (let i = 0; i < page.length; i++) crc = (crc << 8) ^ crcTable[(crc >>> 24) ^ (i >= 22 && i < 26 ? 0 : page[i]!)]!;
  return crc;
}
