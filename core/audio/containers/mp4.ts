import { brokenHeader, type Codec, type Track, Unreadable } from '../track.ts';
import { demux } from './demux.ts';
import { type Box, children, findBox, headerField } from './mp4-boxes.ts';
import type { Reader } from './reader.ts';

/** A part of the track that plays from `start` to `end`, `shift` later than Mediabunny's times say. In seconds. */
interface Edit {
  start: number;
  end: number;
  shift: number;
}

/** Seconds decoded and dropped before an edit, since a packet's sound overlaps the one before. */
const runUp = 0.1;

/** Mediabunny reads the packets. It follows only the start of the first edit and knows no ALAC, so those are read here. */
export async function openMp4(reader: Reader): Promise<Track> {
  const file = { start: 0, end: reader.size };
  const truncated = children(reader, file).some(({ type, end }) => /mdat|moo[fv]/.test(type) && end > reader.size);
  const movie = findBox(reader, file, 'moov');
  if (!movie || movie.end > reader.size)
    throw new Unreadable('its index is missing: the file is cut short, or the recorder never finished it');

  const track = await demux(reader);
  const trak = children(reader, movie).find((box) => headerField(reader, findBox(reader, box, 'tkhd')) === track.id);
  const codec = track.codecId === 'alac' ? alacCodec(reader, trak) : await track.codec();
  const edits = readEdits(reader, movie, trak);
  return {
    duration: Number.isFinite(edits.at(-1)!.end) ? edits.at(-1)!.end : await track.duration(),
    async *runs(report) {
      for (const { start, end, shift } of edits) {
        for await (const { data, timestamp } of track.packets(report, start - shift - runUp)) {
          if (timestamp + shift >= end) break;
          yield { codec, packets: [data], start: timestamp + shift, cutoff: end };
        }
      }
      if (truncated) report('truncated');
    },
  };
}

function readEdits(reader: Reader, movie: Box, trak: Box | undefined): Edit[] {
  const whole = [{ start: 0, end: Infinity, shift: 0 }];
  const list = findBox(reader, trak, 'edts', 'elst');
  const movieScale = headerField(reader, findBox(reader, movie, 'mvhd'));
  const mediaScale = headerField(reader, findBox(reader, trak, 'mdia', 'mdhd'));
  if (!list || !movieScale || !mediaScale) return whole;

  const bytes = reader.bytes(list.start, list.end - list.start);
  const width = bytes[0] ? 8 : 4;
  const field = (at: number) => (width === 8 ? Number(bytes.readBigInt64BE(at)) : bytes.readInt32BE(at));
  const edits: Edit[] = [];
  let time = 0;
  let firstShift: number | undefined;
  for (let at = 8; at + 2 * width + 4 <= bytes.length; at += 2 * width + 4) {
    const start = time;
    time += (width === 8 ? field(at) : field(at) >>> 0) / movieScale;
    const mediaTime = field(at + width);
    if (mediaTime === -1) continue; // an empty edit: silence
    const shift = start - mediaTime / mediaScale;
    firstShift ??= shift;
    edits.push({ start, end: time, shift: shift - firstShift });
  }
  const last = edits.at(-1);
  if (!last) return whole;
  // A file written in fragments had its list written before its length was known.
  if (last.end === last.start || findBox(reader, movie, 'mvex')) last.end = Infinity;
  return edits;
}

function alacCodec(reader: Reader, trak: Box | undefined): Codec {
  const descriptions = findBox(reader, trak, 'mdia', 'minf', 'stbl', 'stsd');
  const bytes = descriptions && reader.bytes(descriptions.start, descriptions.end - descriptions.start);
  // The settings are a box of 36 bytes, which MOV nests deeper than MP4 does.
  const at = bytes?.indexOf('\0\0\0\x24alac', 0, 'latin1') ?? -1;
  if (!bytes || at < 0) throw brokenHeader();
  return { name: 'alac', config: bytes.subarray(at, at + 36) };
}
