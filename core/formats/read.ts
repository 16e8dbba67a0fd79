/** Every transcript format, read into the tiers of an ELAN document. */
import { extname } from 'node:path';
import { Problem } from '../problem.ts';
import { linesIn } from '../text/lines.ts';
import { type ElanDocument, parseElan } from './elan/document.ts';
import { readFlextext } from './flextext.ts';
import { documentOf } from './lines.ts';
import { readPlainText } from './plain-text.ts';
import { readSegmentTable } from './segment-table.ts';
import { readSubtitles } from './subtitles.ts';
import { readTextGrid } from './textgrid.ts';
import { readTranscriber } from './transcriber.ts';

type Reader = (name: string, bytes: Uint8Array) => ElanDocument;
const ofLines =
  (read: (name: string, bytes: Uint8Array) => Parameters<typeof documentOf>[1]): Reader =>
  (name, bytes) =>
    documentOf(name, read(name, bytes));
const readLines = (name: string, bytes: Uint8Array) => linesIn(readPlainText(name, bytes)).map((text) => ({ text }));

/** Richest first. */
const readers = new Map<string, Reader>([
  ['.eaf', parseElan],
  ['.trs', ofLines(readTranscriber)],
  ['.textgrid', readTextGrid],
  ['.flextext', ofLines(readFlextext)],
  ['.tsv', ofLines(readSegmentTable)],
  ['.csv', ofLines(readSegmentTable)],
  ['.vtt', ofLines(readSubtitles)],
  ['.srt', ofLines(readSubtitles)],
  ['.txt', ofLines(readLines)],
  ['.lab', ofLines(readLines)],
]);

export const transcriptRank = (path: string) => [...readers.keys()].indexOf(extname(path).toLowerCase());
export const isTranscriptFile = (path: string) => transcriptRank(path) >= 0;

export function parseTranscript(name: string, bytes: Uint8Array): ElanDocument {
  // An ELAN file may have been given any name.
  const read = readers.get(extname(name).toLowerCase()) ?? (bytes.includes(0x3c) ? parseElan : undefined);
  if (!read) throw new Problem(`${name}: a transcript must be one of ${[...readers.keys()].join(' ')}`);
  return read(name, bytes);
}
