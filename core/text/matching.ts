/** Finds one text in another, however either was composed, and with or without case and diacritics. */
export interface MatchOptions {
  /** Whether they must be the same. */
  diacritics?: boolean;
  matchCase?: boolean;
  wholeWords?: boolean;
}

/** Offsets into the text as it was given. */
export type Range = [from: number, to: number];

/** Marks that are not diacritics, such as Indic vowels, stay. Tone letters and raised tone numbers go. */
const diacritic = /[[\p{M}&&\p{Diacritic}]\u02e5-\u02e9⁰¹²³⁴-⁹]/gv;
/** Letters with a stroke have no decomposition. */
const unstruck: Record<string, string> = { ł: 'l', ø: 'o', đ: 'd', ħ: 'h', ŧ: 't', ɨ: 'i', ʉ: 'u' };
const inWord = /[\p{L}\p{M}\p{N}\u02e5-\u02e9'’]/u;

export function fold(text: string, { diacritics, matchCase }: MatchOptions = {}): string {
  const cased = (matchCase ? text : text.toLowerCase().replaceAll('ς', 'σ')).normalize('NFD');
  if (diacritics) return cased;
  return cased
    .replace(/[’‘ʼʻꞌ]/g, "'")
    .replace(diacritic, '')
    .replace(/[łøđħŧɨʉ]/g, (letter) => unstruck[letter]!);
}

/** Letters, each with its marks. */
export const clusters = (text: string): string[] => text.match(/\P{M}\p{M}*|\p{M}+/gu) ?? [];

/** Folding a letter takes far longer than looking it up, and a language has few. */
const foldedLetters = Array.from({ length: 4 }, () => new Map<string, string>());
const mostFoldedLetters = 20_000;

function foldLetter(cluster: string, options: MatchOptions): string {
  const known = foldedLetters[Number(!!options.diacritics) + 2 * Number(!!options.matchCase)]!;
  let folded = known.get(cluster);
  if (folded !== undefined) return folded;
  folded = fold(cluster, options);
  if (known.size < mostFoldedLetters && cluster.length < 8) known.set(cluster, folded);
  return folded;
}

/** Matches never overlap, and never part a letter from its marks. */
export function findMatches(text: string, query: string, options: MatchOptions = {}): Range[] {
  const wanted = fold(query, options);
  if (!wanted) return [];
  // For each boundary in the folded text, where it lies in the given one. What folds to nothing joins the letter before.
  const offsets = [0];
  let [folded, offset] = ['', 0];
  for (const cluster of clusters(text)) {
    folded += foldLetter(cluster, options);
    offset += cluster.length;
    offsets[folded.length] = offset;
  }
  const ranges: Range[] = [];
  for (let at = folded.indexOf(wanted); at >= 0;) {
    const [from, to] = [offsets[at], offsets[at + wanted.length]];
    const around = () =>
      [...text.slice(Math.max(0, from! - 2), from)].slice(-1).concat([...text.slice(to, to! + 2)][0] ?? []);
    const fits =
      from !== undefined && to !== undefined && !(options.wholeWords && around().some((c) => inWord.test(c)));
    if (fits) ranges.push([from, to]);
    at = folded.indexOf(wanted, at + (fits ? wanted.length : 1));
  }
  return ranges;
}

export function replaceRanges(text: string, ranges: Range[], replacement: string): string {
  return ranges.reduceRight((result, [from, to]) => result.slice(0, from) + replacement + result.slice(to), text);
}
