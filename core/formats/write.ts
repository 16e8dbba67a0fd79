import type { Segment, Transcript } from '../transcript.ts';
import { type MediaPlace, writeElan } from './elan/write.ts';
import type { Format } from './format-names.ts';
import { byTime, milliseconds, type Span } from './spans.ts';

export { type Format, formats } from './format-names.ts';

const writers = { json: writeJson, eaf: writeElan, srt: writeSrt, txt: writeText };

export function writeTranscript(transcript: Transcript, format: Format, place: MediaPlace = {}): string {
  return writers[format](transcript.segments.toSorted(byTime), place);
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

/** The segments that have text, each on one line: a blank line would end a subtitle. */
function spoken(segments: Segment[]): Segment[] {
  return segments
    .map((segment) => ({ ...segment, text: segment.text.replace(/[\p{Cc} \u2028\u2029]+/gu, ' ').trim() }))
    .filter(({ text }) => text);
}

function writeSrt(segments: Segment[]): string {
  function clock(seconds: number): string {
    const time = milliseconds(seconds);
    const hours = String(Math.floor(time / 3_600_000)).padStart(2, '0');
    return hours + new Date(time).toISOString().slice(13, 23).replace('.', ',');
  }
  return spoken(segments)
    .map(({ start, end, text }, i) => `${i + 1}\n${clock(start)} --> ${clock(end)}\n${text}\n\n`)
    .join('');
}

function writeText(segments: Segment[]): string {
  return spoken(segments)
    .map(({ text }) => `${text}\n`)
    .join('');
}
