/** Finds characters that look the same and are not. */
import { counted } from './propose.ts';
import { carried } from './rules.ts';

const groups = [
  "'’‘ʼʻꞌ`´′ʹ‛ʽ",
  ':ː꞉∶',
  '-‐‑',
  'gɡ',
  'ɛεԑє',
  'əǝә',
  'ŋηƞ',
  'ɔↄͻ',
  'ɩι',
  'ɣγ',
  'ʔɂˀ',
  'ɑα',
  'ʊʋυ',
  '\u0301\u0341',
  '\u0300\u0340',
  '\u030c\u0306',
  '\u0331\u0332\u0320',
  '\u0327\u0326',
  '\u0328\u031c',
  ...'aа cс eе iі jј oоο pр xх yу'.split(' '),
  ...'1¹ 2² 3³ 4⁴ 5⁵'.split(' '),
].map((group) => [...group]);

export interface LookAlike {
  /** Commonest first. */
  characters: { character: string; uses: number }[];
  /** They make the rest into the commonest. */
  rules: string;
}

/** Texts are in spoken form. */
export function lookAlikesIn(texts: string[]): LookAlike[] {
  const uses = counted(texts.values().flatMap((text) => [...text.normalize('NFD')]));
  return groups.flatMap((group) => {
    const characters = group
      .flatMap((character) =>
        uses.has(character) ? { character: carried(character), uses: uses.get(character)! } : [],
      )
      .sort((a, b) => b.uses - a.uses);
    const [first, ...rest] = characters.map(({ character }) => character);
    return rest.length ? { characters, rules: rest.map((own) => `${own} > ${first}`).join('\n') } : [];
  });
}
