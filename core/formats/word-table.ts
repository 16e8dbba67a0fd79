/** A word list as a spreadsheet saves it: one of its columns is in the language. */

import { Problem } from '../problem.ts';
import { readTable } from './table.ts';

export interface ColumnChoice {
  /** Its heading, or its number from 1. */
  given?: string;
  /** Headings that name the language. */
  names: string[];
  /** From 0 to 1: how much these cells look like the language. */
  likeness(cells: string[]): number;
}

const usualHeadings =
  /^(words?|headwords?|lexemes?|lemmas?|lx|forms?|entry|vernacular|text|mots?|palabras?|palavras?)$/;
const folded = (text: string) => text.normalize().trim().toLowerCase();
/** Headings are looked for this far down, below any title. */
const headingRows = 8;

export function readWordColumn(name: string, text: string, { given, names, likeness }: ColumnChoice): string[] {
  const all = readTable(name, text);
  const filled = (row: string[]) => row.filter((cell) => cell.trim()).length;
  const rows = all.slice(
    Math.max(
      0,
      all.slice(0, headingRows).findIndex((row) => filled(row) > 1),
    ),
  );
  const column = (index: number, from: number) => rows.slice(from).map((row) => row[index] ?? '');
  const tests = [
    (cell: string) => given !== undefined && cell === folded(given),
    (cell: string) => names.map(folded).includes(cell),
    (cell: string) => usualHeadings.test(cell),
  ];
  const number = /^[1-9]\d*$/.test(given ?? '') ? Number(given) : undefined;
  for (const test of given === undefined || number ? tests : tests.slice(0, 1)) {
    for (const [at, row] of rows.slice(0, rows.every((own) => own.length === 1) ? headingRows : 1).entries()) {
      const index = row.findIndex((cell) => test(folded(cell)));
      if (index >= 0) return column(number ? number - 1 : index, at + 1);
    }
  }
  if (number) return column(number - 1, 0);
  if (given !== undefined) throw new Problem(`${name}: no column is headed "${given}"`);
  const width = rows.reduce((most, { length }) => Math.max(most, length), 1);
  const [best, next] = Array.from({ length: Math.min(width, 200) }, (_, i) => column(i, 0))
    .filter((cells) => cells.some((cell) => /\p{L}/u.test(cell)))
    .map((cells) => ({ cells, score: likeness(cells.slice(0, 2000)) }))
    .sort((a, b) => b.score - a.score);
  if (!next || best!.score > next.score + 0.15) return best?.cells ?? [];
  throw new Problem(`${name}: it is not clear which column has the words. Put the heading "${names[0]}" above it`);
}
