import type { Segment, Transcript } from '../transcript.ts';
import { rememberDraftFile } from './draft-files.ts';
import { type MediaPlace, writeElan } from './elan/write.ts';
import { writeFlextext } from './flextext.ts';
import type { Format } from './format-names.ts';
import { writeSegmentTable } from './segment-table.ts';
import { byTime, milliseconds, type Span } from './spans.ts';
import { clock, onOneLine, writeSrt, writeVtt } from './subtitles.ts';
import { writeTextGrid } from './textgrid.ts';

export type { Format } from './format-names.ts';

const writers = {
  json: writeJson,
  eaf: writeElan,
  textgrid: writeTextGrid,
  srt: writeSrt,
  vtt: writeVtt,
  flextext: writeFlextext,
  csv: (segments: Segment[]) => writeSegmentTable(segments, ','),
  tsv: (segments: Segment[]) => writeSegmentTable(segments, '\t'),
  txt: writeText,
};

export function writeTranscript(
  transcript: Transcript,
  format: Exclude<Format, 'docx'>,
  place: MediaPlace = {},
): string {
  return writers[format](transcript.segments.toSorted(byTime), place);
}

/** In any format. */
export async function transcriptFile(transcript: Transcript, format: Format, place: MediaPlace & { title: string }) {
  if (format !== 'docx') {
    const text = writeTranscript(transcript, format, place);
    if (format !== 'eaf' && format !== 'json' && transcript.segments.some(({ draft }) => draft))
      rememberDraftFile(text);
    return text;
  }
  const blocks = onOneLine(transcript.segments.toSorted(byTime)).map(({ start, speaker, text, translations = [] }) => ({
    kind: 'line' as const,
    label: [clock(start).slice(0, -4), speaker].filter(Boolean).join(' '),
    text,
    under: translations.map((own) => own.text),
  }));
  return (await import('../print/docx.ts')).writeDocx({ title: place.title, paper: 'a4', blocks });
}

function writeJson(segments: Segment[]): string {
  const times = ({ start, end }: Span) => ({ start: milliseconds(start) / 1000, end: milliseconds(end) / 1000 });
  const rows = segments.map((segment) => ({
    ...times(segment),
    speaker: segment.speaker,
    language: segment.language,
    text: segment.text,
    words: segment.words.map((word) => ({
      ...times(word),
      text: word.text,
      language: word.language,
      confidence: Number(word.confidence.toFixed(3)),
    })),
    translations: segment.translations?.length ? segment.translations : undefined,
  }));
  return `${JSON.stringify({ segments: rows }, null, 2)}\n`;
}

function writeText(segments: Segment[]): string {
  return onOneLine(segments)
    .map(({ text }) => `${text}\n`)
    .join('');
}
