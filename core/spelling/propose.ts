/** Proposes an alphabet from texts in spoken form. People confirm it: spelling alone cannot tell tone from stress. */
import { type Alphabet, type Letter, letterReader, noAlphabet, toneMark } from '../../native-models/alphabet.ts';

/** Commonest first. */
export function counted<T>(items: Iterable<T>): Map<T, number> {
  const counts = new Map<T, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return new Map([...counts].sort((a, b) => b[1] - a[1]));
}

/** Fewer uses than this may be a slip. */
export const leastUses = (total: number) => Math.max(3, total / 20_000);
/** The alphabet is found from this many different words. */
const mostWords = 20_000;

const knownDigraphs = new Set(
  'ch sh zh th dh kh gh ph bh lh nh ng ny ll rr gb kp ts dz tl dl tj dj rn rl rt rd mb nd nj qu'.split(' '),
);
const stemOf = ({ plain }: Letter) => String.fromCodePoint(plain.codePointAt(0)!);

/** A mark is taken for tone if it falls on several vowels and on a fair share of them. */
function tonesIn(words: string[]): string[] {
  const numbered = words.filter((word) => /\p{L}\p{M}*[0-9]/u.test(word)).length > words.length / 10;
  const letters = words.flatMap(letterReader({ ...noAlphabet, tones: numbered ? ['1'] : [] }));
  const vowels = letters.filter(({ kind }) => kind === 'vowel');
  const marked = vowels.flatMap((vowel) =>
    [...vowel.plain].filter((own) => toneMark.test(own)).map((mark) => ({ mark, vowel })),
  );
  const marks = [...Map.groupBy(marked, ({ mark }) => mark)].filter(
    ([, own]) => own.length >= 3 && new Set(own.map(({ vowel }) => stemOf(vowel))).size > 1,
  );
  const runs = letters.flatMap(({ tone }) => tone || []);
  return [
    ...(marks.flatMap(([, own]) => own).length > vowels.length / 12 ? marks.map(([mark]) => mark) : []),
    ...[...counted(runs)].flatMap(([tone, uses]) => (uses >= Math.max(3, runs.length / 500) ? tone : [])),
  ];
}

/** Two consonants are taken for one letter if either is seldom without the other, or they are a usual pair and common. */
function digraphsIn(words: Letter[][], uses: Map<string, number>): string[] {
  const pairs = words.flatMap((letters) =>
    letters.slice(1).flatMap((second, i) => {
      const first = letters[i]!;
      return first.kind === 'consonant' && second.kind === 'consonant' ? `${first.plain} ${second.plain}` : [];
    }),
  );
  return [...counted(pairs)].flatMap(([pair, count]) => {
    const parts = pair.split(' ');
    const share = count / Math.min(...parts.map((part) => uses.get(part)!));
    return count >= 8 && share > (knownDigraphs.has(parts.join('')) ? 0.25 : 0.6) ? parts.join('') : [];
  });
}

export function proposeAlphabet(texts: string[]): Alphabet {
  const words = [...counted(texts.flatMap((text) => text.split(' '))).keys()].slice(0, mostWords);
  const tones = tonesIn(words);
  const spelled = words.map(letterReader({ ...noAlphabet, tones }));
  const all = spelled.flat();
  const uses = counted(all.map(({ plain }) => plain));
  const ofKind = (kind: Letter['kind']) =>
    [...new Set(all.flatMap((letter) => (letter.kind === kind ? letter.plain : [])))].filter(
      (letter) => uses.get(letter)! >= leastUses(all.length) && !/^[0-9]/.test(letter),
    );
  const sorted = (some: string[]) => some.map((own) => own.normalize()).sort(new Intl.Collator('und').compare);
  return {
    vowels: sorted(ofKind('vowel')),
    consonants: sorted([...ofKind('consonant'), ...digraphsIn(spelled, uses)]),
    tones,
  };
}
