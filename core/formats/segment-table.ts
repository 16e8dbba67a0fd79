/** A spreadsheet with a row for each segment. */
import { Problem } from '../problem.ts';
import type { Segment } from '../transcript.ts';
import { languageCalled } from './elan/tier-names.ts';
import { canonicalTag } from './language.ts';
import { type Line, secondsIn } from './lines.ts';
import { readPlainText } from './plain-text.ts';
import { milliseconds } from './spans.ts';
import { readTable, rowsUnder, writeTable } from './table.ts';

const headings = {
  start: /^(start|begin|from|tmin|onset|debut|inicio)\b/,
  end: /^(end|stop|to|tmax|offset|fin)\b/,
  speaker: /^(speaker|participant|locuteur|hablante)\b/,
  language: /^(language|lang|langue|lengua|idioma)$/,
  text: /^(text|texte|texto|transcri\w+|sentence|utterance|annotation)$/,
  translation: /^(translation|traduction|traduccion)\b/,
};
const plain = (cell: string) => cell.normalize('NFD').replace(/\p{M}/gu, '').replaceAll('_', ' ').trim().toLowerCase();
const tagOf = (cell = '') => (/^\w{2,3}(-\w+)*$/.test(cell.trim()) ? canonicalTag(cell) : languageCalled(cell));

/** A spreadsheet may set thousands apart. In `1,500` that is taken to be so only where `all` times are whole milliseconds. */
function timesIn(name: string, heading: string, cells: string[], all: string[]): number[] {
  const inMilliseconds = /(?<![.:])\b(ms|msec|milliseconds)\b/.test(heading);
  const areWhole = inMilliseconds && all.every((cell) => /^\d{1,3}([.,\s'’]\d{3})*$/.test(cell));
  return cells.map((cell) => {
    const [, whole, fraction = ''] =
      /^(\d{1,3}(?:[\s'’]\d{3})+|\d{1,3}(?:,\d{3})+(?=\.)|\d{1,3}(?:\.\d{3})+(?=,))([.,]\d+)?$/.exec(cell) ?? [];
    const seconds = secondsIn(areWhole || whole ? (whole ?? cell).replace(/\D/g, '') + fraction : cell);
    if (!Number.isNaN(seconds)) return seconds / (inMilliseconds ? 1000 : 1);
    throw new Problem(`${name}: "${cell.slice(0, 40)}" under "${heading}" is not a time like 61.5 or 1:01.5`);
  });
}

export function readSegmentTable(name: string, bytes: Uint8Array): Line[] {
  const rows = readTable(name, readPlainText(name, bytes));
  const at = rows
    .slice(0, 20)
    .findIndex(
      (row) =>
        row.some((cell) => headings.text.test(plain(cell))) &&
        (row.length > 1 || rows.every(({ length }) => length === 1)),
    );
  const unheaded = new Problem(`${name}: put the headings start, end and text above the columns`);
  if (at < 0) throw unheaded;
  const head = rows[at]!.map(plain);
  const column = (kind: keyof typeof headings) => head.findIndex((cell) => headings[kind].test(cell));
  const [start, end, speaker, language, text] = (['start', 'end', 'speaker', 'language', 'text'] as const).map(
    column,
  ) as [number, number, number, number, number];
  const translations = head.flatMap((cell, i) =>
    headings.translation.test(cell)
      ? {
          i,
          language: tagOf(
            cell
              .replace(headings.translation, '')
              .replace(/[()]| \d+$/g, '')
              .trim(),
          ),
        }
      : [],
  );
  if (start >= 0 && end < 0) throw unheaded;
  const body = rowsUnder(name, rows, at);
  const cells = (i: number) => body.map((row) => row[i]?.trim() ?? '');
  const times = (i: number) => timesIn(name, head[i]!, cells(i), [start, end].flatMap(cells));
  const [starts, ends] = start < 0 ? [] : [times(start), times(end)];
  return body.map((row, i) => ({
    ...(starts && { start: starts[i], end: ends![i] }),
    speaker: row[speaker],
    language: tagOf(row[language]),
    text: row[text] ?? '',
    translations: translations.map((own) => ({ language: own.language, text: row[own.i] ?? '' })),
  }));
}

export function writeSegmentTable(segments: Segment[], delimiter: string): string {
  const translated = segments.map(
    ({ translations = [] }) =>
      new Map(
        [...Map.groupBy(translations, ({ language }) => language)].flatMap(([tag, own]) =>
          own.map(({ text }, i) => [['translation', tag, i && i + 1].filter(Boolean).join('_'), text] as const),
        ),
      ),
  );
  const more = [...new Set(translated.flatMap((own) => [...own.keys()]))];
  const rows = segments.map(({ start, end, speaker, language, text }, i) => [
    ...[milliseconds(start) / 1000, milliseconds(end) / 1000, speaker ?? '', language ?? '', text],
    ...more.map((heading) => translated[i]!.get(heading) ?? ''),
  ]);
  return writeTable([['start', 'end', 'speaker', 'language', 'text', ...more], ...rows], delimiter);
}
