/** SubRip and WebVTT. */
import { decodeHTMLStrict, escapeText } from 'entities';
import { Problem } from '../problem.ts';
import type { Segment } from '../transcript.ts';
import { canonicalTag } from './language.ts';
import { type Line, secondsIn } from './lines.ts';
import { readPlainText } from './plain-text.ts';
import { milliseconds } from './spans.ts';

/** A word processor turns the arrow's hyphens into a dash, or all of it into one sign. */
const timing = /^\s*([\d:.,]+)(?:\s*-->|(?<=:\d\d[.,]\d{3})\s*(?:[-–—]+ ?>|→))\s*([\d:.,]+)/;
/** SubRip has only a few tags, and anything else in angle brackets is text. */
const styling = { vtt: /<[^<>]*>/g, srt: /<\/?(?:[biu]|font)(?: [^<>]*)?>|\{\\an\d\}/gi };

export function readSubtitles(name: string, bytes: Uint8Array): Line[] {
  const rows = readPlainText(name, bytes).split(/\r\n?|\n/);
  const isVtt = !!rows.find((row) => row.trim())?.startsWith('WEBVTT');
  const starts = [...rows.keys()].filter((i) => timing.test(rows[i]!));
  if (!starts.length && !isVtt && rows.some((row) => row.trim()))
    throw new Problem(`${name}: there are no subtitle times in this file`);
  const broken = rows.findIndex((row) => !timing.test(row) && /^\s*\d+:\d[^>]{0,20}-->/.test(row));
  if (broken >= 0)
    throw new Problem(`${name}: the times on line ${broken + 1} are not like 00:01:02,500 --> 00:01:04,000`);
  return starts.flatMap((at, i) => {
    const [start, end] = timing.exec(rows[at]!)!.slice(1).map(secondsIn);
    const following = rows.slice(at + 1, starts[i + 1]);
    // In SubRip the next cue's number is the last thing before its times, however the blank lines fall.
    if (!isVtt && starts[i + 1]) following.splice(following.findLastIndex((row) => /^\s*\d+\s*$/.test(row)) >>> 0);
    const body = (isVtt ? following.slice(0, following.indexOf('') >>> 0) : following).join(' ');
    return (isVtt ? body.split(/(?=<v[ .])/) : [body]).flatMap((part, turn, all) => {
      const plain = part.replace(styling[isVtt ? 'vtt' : 'srt'], '');
      const text = (isVtt ? decodeHTMLStrict(plain) : plain).replace(/[ \t]+/g, ' ').trim();
      if (!isVtt) return { start, end, text };
      const speaker = decodeHTMLStrict(/^<v[^ <>]* ([^<>]+)>/.exec(part)?.[1] ?? '') || null;
      const language = canonicalTag(/^(?:<v[^<>]*>)?<lang ([\w-]+)>(?:(?!<\/lang>).)*<\/lang>\s*$/.exec(part)?.[1]);
      return text || (!turn && all.length === 1) ? { start, end, text, speaker, language } : [];
    });
  });
}

/** The segments that have text, each on one line: a blank line would end a subtitle. */
export function onOneLine(segments: Segment[]): Segment[] {
  return segments.map((segment) => ({ ...segment, text: oneLine(segment.text) })).filter(({ text }) => text);
}

const oneLine = (text: string) => text.replace(/[\p{Cc} \u2028\u2029]+/gu, ' ').trim();

export function clock(seconds: number): string {
  const time = milliseconds(seconds);
  return String(Math.floor(time / 3_600_000)).padStart(2, '0') + new Date(time).toISOString().slice(13, 23);
}

const times = ({ start, end }: Segment) => `${clock(start)} --> ${clock(end)}`;

export function writeSrt(segments: Segment[]): string {
  return onOneLine(segments)
    .map((segment, i) => `${i + 1}\n${times(segment).replaceAll('.', ',')}\n${segment.text}\n\n`)
    .join('');
}

export function writeVtt(segments: Segment[]): string {
  const cues = onOneLine(segments).map((segment) => {
    const { speaker, language } = segment;
    const text = escapeText(segment.text);
    const voice = speaker ? `<v ${escapeText(oneLine(speaker))}>` : '';
    return `${times(segment)}\n${voice}${canonicalTag(language) ? `<lang ${canonicalTag(language)}>${text}</lang>` : text}\n`;
  });
  return ['WEBVTT\n', ...cues].join('\n');
}
