/** How a project writes its language. The main spelling has no name. */
import { z } from 'zod';
import { Problem } from '../../native-models/problem.ts';
import { unitSchemes } from '../../native-models/unit-schemes.ts';
import { converter, parseRules } from './rules.ts';

export const mainSpelling = '';
export const spellingName = z.string().trim().max(60).normalize();
const letters = z.array(z.string().min(1).max(12).normalize()).max(600);
const rules = z.string().max(100_000);

const spellingSchema = z.object({
  /** Of the spelling that is learned. Until people accept one, it is proposed from the texts. */
  alphabet: z.object({ vowels: letters, consonants: letters, tones: letters }).nullable(),
  /** Rules that make look-alikes one character, in every spelling. */
  tidy: rules,
  tables: z.array(z.object({ from: spellingName, to: spellingName, rules })).max(40),
  /** The spelling that models learn and write. */
  learned: spellingName,
  units: z.enum(unitSchemes),
});
export const spellingChanges = spellingSchema.partial();
export type Spelling = z.infer<typeof spellingSchema>;
export const usualSpelling: Spelling = {
  alphabet: null,
  tidy: '',
  tables: [],
  learned: mainSpelling,
  units: 'characters',
};

export const describeSpelling = (name: string) => (name === mainSpelling ? 'the main spelling' : `"${name}"`);

export const spellingNames = ({ tables }: Pick<Spelling, 'tables'>) => [
  ...new Set([mainSpelling, ...tables.flatMap(({ from, to }) => [from, to])]),
];

export const tidier = ({ tidy }: Spelling) => converter(parseRules('look-alikes', tidy));

const tableConverter = ({ from, to, rules: text }: Spelling['tables'][number]) =>
  converter(parseRules(`the table from ${describeSpelling(from)} to ${describeSpelling(to)}`, text));

/** Through the fewest tables. Undefined if none lead there. Text that is in the spelling already stays as it is. */
export function conversion(spelling: Spelling, from: string, to: string): ((text: string) => string) | undefined {
  const ways = new Map([[from, [] as Spelling['tables']]]);
  for (const [name, way] of ways) {
    for (const table of spelling.tables)
      if (table.from === name && !ways.has(table.to)) ways.set(table.to, [...way, table]);
  }
  const steps = ways.get(to)?.map(tableConverter);
  if (steps?.length) steps.unshift(tidier(spelling));
  return steps && ((text) => steps.reduce((own, step) => step(own), text));
}

export function requireConversion(spelling: Spelling, from: string, to: string): (text: string) => string {
  const found = conversion(spelling, from, to);
  if (found) return found;
  throw new Problem(
    `no rule table leads from ${describeSpelling(from)} to ${describeSpelling(to)}. Add one under Spelling`,
  );
}

export function checkSpelling(spelling: Spelling): void {
  tidier(spelling);
  spelling.tables.forEach(tableConverter);
  if (spelling.tables.some(({ from, to }) => from === to))
    throw new Problem('a rule table must join two different spellings');
  if (!spellingNames(spelling).includes(spelling.learned)) {
    throw new Problem(
      `${describeSpelling(spelling.learned)} is the spelling that is learned, so a rule table must name it`,
    );
  }
}
