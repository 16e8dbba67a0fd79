/** A table as a spreadsheet saves it. */
import Papa from 'papaparse';
import { Problem } from '../problem.ts';

/** People type a space after a separator, and Papa Parse would then take a quotation mark for text. */
const tightened = (text: string, delimiter: string) =>
  text.replace(new RegExp(`(?<![^\\n${delimiter}]) *((?:"[^"]*")+)`, 'g'), (whole, quoted: string, at: number) =>
    [delimiter, '\n', undefined].includes(text[at + whole.length]) ? quoted : whole,
  );

/** The separator that divides the greatest share of rows alike, and then into most cells. Papa Parse's own guess is thrown by a title or a single column. */
export function readTable(name: string, saved: string): string[][] {
  const text = saved.replace(/\r\n?/g, '\n').replace(/^sep=.\n/, '');
  const parse = (delimiter: string, preview = 0) =>
    Papa.parse<string[]>(tightened(text, delimiter), { delimiter, preview, newline: '\n', skipEmptyLines: 'greedy' });
  const divided = (delimiter: string) => {
    const rows = parse(delimiter, 200).data;
    const alike = [...Map.groupBy(rows, ({ length }) => length)].map(([length, own]) =>
      length > 1 ? own.length + length / 1e3 : 0,
    );
    return Math.max(0, ...alike) / (rows.length || 1);
  };
  const {
    data,
    errors: [error],
  } = parse(['\t', ';', ',', '|'].reduce((best, next) => (divided(next) > divided(best) ? next : best)));
  if (error)
    throw new Problem(
      `${name}: a quotation mark in row ${(error.row ?? 0) + 1} is not closed. Save the table again from a spreadsheet`,
    );
  return data;
}

/** The rows below the headings in row `at`. One that is wider has a separator in its text, which would be cut there. */
export function rowsUnder(name: string, rows: string[][], at: number): string[][] {
  const body = rows.slice(at + 1);
  const wide = body.find((row) => row.slice(rows[at]!.length).some((cell) => cell.trim()));
  if (!wide) return body;
  throw new Problem(
    `${name}: the row "${wide.join(' ').slice(0, 60)}" has more cells than there are headings. Put its text in quotation marks`,
  );
}

/** With a byte-order mark, for Excel. A space keeps a cell from being a formula; the usual apostrophe would be a letter. */
export function writeTable(rows: (string | number)[][], delimiter = ','): string {
  const cells = rows.map((row) =>
    row.map((cell) => (typeof cell === 'string' ? cell.replace(/^\s*(?=[=+@-])/, ' ') : cell)),
  );
  return `\ufeff${Papa.unparse(cells, { delimiter })}\r\n`;
}
