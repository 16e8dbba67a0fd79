/** Cuts a publisher's safetensors file into smaller ones: the stem, each encoder layer, and the rest. */
import { buffer } from 'node:stream/consumers';
import { headerLength, readHeader, writeHeader } from '../../native-models/weights/safetensors.ts';
import { groupOf, weightsFile } from './manifest.ts';
import type { Source } from './source.ts';

export interface Span {
  start: number;
  end: number;
}

/** A file is its header followed by these spans of the original. */
export interface Cut {
  header: Uint8Array;
  spans: Span[];
}

export async function cutsOf(source: Source, revision: string): Promise<Map<string, Cut>> {
  const name = `${source.place}: ${weightsFile}`;
  const first = await buffer(source.read(revision, weightsFile, 0, 8));
  const head = Buffer.concat([first, await buffer(source.read(revision, weightsFile, 8, headerLength(name, first)))]);
  const { tensors } = readHeader(name, Infinity, (offset, length) => head.subarray(offset, offset + length));
  const inOrder = [...tensors].sort(([, a], [, b]) => a.start - b.start);

  const cuts = new Map<string, Cut>();
  for (const [file, members] of Map.groupBy(inOrder, ([tensor]) => groupOf(tensor))) {
    const spans: Span[] = [];
    for (const [, { start, end }] of members) {
      const last = spans.at(-1);
      if (last?.end === start) last.end = end;
      else spans.push({ start, end });
    }
    const header = writeHeader(
      members.map(([tensor, entry]) => [tensor, { ...entry, bytes: entry.end - entry.start }]),
    );
    cuts.set(file, { header, spans });
  }
  return cuts;
}
