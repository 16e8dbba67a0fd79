import type { Reader } from './reader.ts';

/** Offsets of a box's content. */
export interface Box {
  start: number;
  end: number;
}

export function* children(reader: Reader, parent: Box): Generator<Box & { type: string }> {
  for (let offset = parent.start; offset + 8 <= Math.min(parent.end, reader.size);) {
    const head = reader.bytes(offset, 16);
    const long = head.readUInt32BE() === 1 && head.length === 16;
    const size = long ? Number(head.readBigUInt64BE(8)) : head.readUInt32BE() || parent.end - offset;
    const type = head.toString('latin1', 4, 8);
    if (size < 8) return;
    yield { type, start: offset + (long ? 16 : 8), end: offset + size };
    offset += size;
  }
}

export function findBox(reader: Reader, parent: Box | undefined, ...path: string[]): Box | undefined {
  return path.reduce((box, name) => box && children(reader, box).find(({ type }) => type === name), parent);
}

/** The field after the two dates in a header box: the time scale in mvhd and mdhd, the track's id in tkhd. */
export function headerField(reader: Reader, box: Box | undefined): number | undefined {
  if (!box) return undefined;
  const bytes = reader.bytes(box.start, 24);
  return bytes.readUInt32BE(bytes[0] ? 20 : 12);
}
