import type { Reader } from './reader.ts';

/** The first offset at or after `offset` that is not inside an ID3 tag. */
export function skipId3(reader: Reader, offset: number): number {
  for (;;) {
    const head = reader.bytes(offset, 10);
    const mark = head.toString('latin1', 0, 3);
    if (mark === 'TAG') offset += 128;
    else if (mark === 'ID3' && head.length === 10) {
      const footer = head[5]! & 0x10 ? 10 : 0;
      offset += 10 + footer + head.subarray(6).reduce((size, byte) => size * 128 + (byte & 0x7f), 0);
    } else return offset;
  }
}
