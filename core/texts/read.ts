/** From a file of writing in the language to its sentences or words. */
import { extname } from 'node:path';
import { spokenForm } from '../../native-models/units.ts';
import { readLift } from '../formats/lift.ts';
import { readPlainText } from '../formats/plain-text.ts';
import { readWordColumn } from '../formats/word-table.ts';
import { Problem } from '../problem.ts';
import { languageTag, type Project } from '../project/project.ts';
import { checkedTexts } from '../project/teaching.ts';

const triples = (texts: string[]) =>
  texts.flatMap((text) => {
    const letters = [...` ${spokenForm(text)} `];
    return letters.slice(2).map((last, i) => letters[i]! + letters[i + 1]! + last);
  });

/** By the share of their runs of three letters that the project's own text has. */
function likenessTo(project: Project): (cells: string[]) => number {
  let known: Set<string> | undefined;
  return (cells) => {
    known ??= new Set(triples(checkedTexts(project).slice(0, 5000)));
    const own = triples(cells);
    return own.filter((triple) => known!.has(triple)).length / Math.max(1, own.length);
  };
}

function passagesOf(project: Project, name: string, bytes: Uint8Array, given?: string): string[] {
  const [extension, tag] = [extname(name).toLowerCase(), languageTag(project)];
  if (extension === '.lift') return readLift(name, bytes, tag);
  if (!['.txt', '.csv', '.tsv'].includes(extension))
    throw new Problem(`${name}: save this as a .txt, .csv, .tsv or .lift file`);
  const text = readPlainText(name, bytes);
  const lines = text.split(/[\r\n\u0085\u2028\u2029]+/).filter((line) => line.trim());
  // A spreadsheet saves its "Unicode text" as .txt, with tabs.
  const isTable = extension !== '.txt' || lines.filter((line) => /\S\t/.test(line)).length > lines.length / 2;
  if (!isTable) return lines;
  const cells = readWordColumn(name, text, {
    given,
    names: [project.settings.language, tag],
    likeness: likenessTo(project),
  });
  return cells.flatMap((cell) => cell.split(/[,;/\r\n]/));
}

/** In spoken form, each once. `column` is a table's heading or number. */
export function readWriting(project: Project, name: string, bytes: Uint8Array, column?: string): string[] {
  const sentences = passagesOf(project, name, bytes, column).flatMap((passage) => passage.split(/[.!?。]\s+/u));
  const spoken = [...new Set(sentences.map(spokenForm))].filter((sentence) => /\p{L}/u.test(sentence));
  if (!spoken.length) throw new Problem(`${name}: there are no words in this file`);
  return spoken;
}
