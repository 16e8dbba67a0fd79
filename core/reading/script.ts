/** A text to be read aloud, and the ways that its words can be said. */
import { spokenForm, withoutTags } from '../../native-models/units.ts';
import { readPlainText } from '../formats/plain-text.ts';
import { readTable } from '../formats/table.ts';
import { Problem } from '../problem.ts';

export const mostScriptBytes = 5e6;
const mostVariants = 20;

export function readScript(name: string, bytes: Uint8Array): string {
  const text = readPlainText(name, bytes);
  if (!/[\p{L}\p{N}]/u.test(text) || text.includes('\0'))
    throw new Problem(`${name}: there is no text in this file. Save it as plain text`);
  return text;
}

/** By written word, in spoken form. */
export type Pronunciations = Map<string, string[]>;

/** Where the columns have headings, only the word's and its pronunciations' are taken. */
function byHeadings(rows: string[][]): string[][] {
  const columns = (row: string[]) =>
    [/^(word|written|mot|palabra)\b/i, /^(pron[ou]+nci|variant|ipa|reading)/i].map((heading) =>
      row.flatMap((cell, i) => (heading.test(cell.trim()) ? i : [])),
    );
  const at = rows.slice(0, 20).findIndex((row) => columns(row).every(({ length }) => length));
  if (at < 0) return rows;
  const [[word], variants] = columns(rows[at]!) as [number[], number[]];
  return rows.slice(at + 1).map((row) => [word!, ...variants].map((i) => row[i] ?? ''));
}

/** A word, then its pronunciations: in further cells or rows, or with a slash or a bar between. */
export function readPronunciations(name: string, bytes: Uint8Array): Pronunciations {
  const list: Pronunciations = new Map();
  for (const row of byHeadings(readTable(name, readPlainText(name, bytes)))) {
    const [written = '', ...cells] = row.length > 1 ? row : row[0]!.trim().split(/\s+(.*)/);
    const variants = cells.flatMap((cell) => cell.split(/[/,;]| \| /)).map(spokenForm);
    const word = spokenForm(written);
    const all = [...new Set([...(list.get(word) ?? []), ...variants])].filter(Boolean);
    if (all.length > mostVariants) throw new Problem(`${name}: "${written}" has over ${mostVariants} pronunciations`);
    if (word && all.length) list.set(word, all);
  }
  if (!list.size) throw new Problem(`${name}: each row must have a word, and then the ways that it is said`);
  return list;
}

export interface ScriptWord {
  written: string;
  /** In spoken form. */
  variants: string[];
}

const unspaced = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
/** In characters. */
const longestWord = 12;

/** Where a script has no spaces, the longest listed word is taken at each place. */
export function wordsOf(line: string, form: (text: string) => string, list?: Pronunciations): ScriptWord[] {
  function divided(word: string): string[] {
    if (!list || list.has(word) || !unspaced.test(word)) return [word];
    const [letters, parts] = [word.match(/[\p{sc=Latin}\p{M}\d-]+|\P{M}\p{M}*/gu)!, [] as string[]];
    for (let at = 0, size = 0; at < letters.length; at += size) {
      size = Math.min(longestWord, letters.length - at);
      while (size > 1 && !list.has(letters.slice(at, at + size).join(''))) size--;
      parts.push(letters.slice(at, at + size).join(''));
    }
    return parts;
  }
  return spokenForm(withoutTags(line))
    .split(' ')
    .filter(Boolean)
    .flatMap(divided)
    .map((written) => ({ written, variants: list?.get(written) ?? [form(written)] }));
}
