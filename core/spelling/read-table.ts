/** A file of rules: lines as they are typed, or a spreadsheet with the columns from, to, before and after. */
import { readPlainText } from '../formats/plain-text.ts';
import { readTable, rowsUnder } from '../formats/table.ts';
import { Problem } from '../problem.ts';
import { carried, parseRules } from './rules.ts';

const headings = [
  /^(from|in|input|source|de)$/,
  /^(to|out|output|target|vers|à|a)$/,
  /^(context.)?before$/,
  /^(context.)?after$/,
];

export const mostTableBytes = 200_000;

export function readRuleTable(name: string, bytes: Uint8Array): string {
  const text = readPlainText(name, bytes).replace(/\r\n?/g, '\n').trim();
  const rules = /[>→]/.test(text) ? text : rulesOfRows(name, readTable(name, text));
  if (!parseRules(name, rules).length) throw new Problem(`${name}: there are no rules in this file`);
  return rules;
}

function rulesOfRows(name: string, rows: string[][]): string {
  const columnsOf = (row: string[]) =>
    headings.map((heading) => row.findIndex((cell) => heading.test(cell.trim().toLowerCase())));
  const at = rows.findIndex((row) =>
    columnsOf(row)
      .slice(0, 2)
      .every((column) => column >= 0),
  );
  if (at < 0) throw new Problem(`${name}: put the headings "from" and "to" above the two columns`);
  const columns = columnsOf(rows[at]!);
  const lines = rowsUnder(name, rows, at).map((row) => {
    // A remark below the table would otherwise be a rule that deletes, as a lone letter is.
    if (row.length <= columns[1]! && !/^\P{M}?\p{M}*$/u.test(row.join('').trim()))
      throw new Problem(`${name}: the row "${row[0]!.slice(0, 60)}" has no cell under "to"`);
    const [from, to, before, after] = columns.map((column) => carried(row[column]?.trim() ?? ''));
    return `${from} > ${to}${before || after ? ` / ${before} _ ${after}` : ''}`.trim();
  });
  return lines.join('\n');
}
