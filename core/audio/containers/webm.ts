import type { Track } from '../track.ts';
import { demux } from './demux.ts';
import type { Reader } from './reader.ts';

export async function openWebm(reader: Reader): Promise<Track> {
  const track = await demux(reader);
  const codec = await track.codec();
  return {
    duration: await track.duration(),
    async *runs(report) {
      for await (const { data, timestamp } of track.packets(report)) yield { codec, packets: [data], start: timestamp };
      // The file is a header element and then a segment element.
      if (elementEnd(reader, elementEnd(reader, 0)) > reader.size) report('truncated');
    },
  };
}

/** For an element with a four-byte id. A live recording leaves its size unknown, and so ends with the file. */
function elementEnd(reader: Reader, offset: number): number {
  const bytes = reader.bytes(offset + 4, 8);
  const width = Math.clz32(bytes[0]!) - 23;
  const size = bytes.subarray(1, width).reduce((sum, byte) => sum * 256 + byte, bytes[0]! & (0xff >> width));
  return size >= 2 ** (7 * width) - 1 ? reader.size : offset + 4 + width + size;
}
