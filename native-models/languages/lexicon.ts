/** Tells borrowed and mixed words from a language's own, by their spelling. */
import { Ngram } from '../decoding/ngram.ts';
import { Units } from '../units.ts';

/** BCP 47's tag for several languages at once. */
export const mixed = 'mul';

/** Words are in spoken form. A language of null is the community's. */
export interface Lexicon {
  own: string[];
  contact: [language: string, words: string[]][];
  tagged: [word: string, language: string | null][];
}

export interface Wording {
  text: string;
  language: string | null;
  tags: Lexicon['tagged'];
  translations: { language: string; text: string }[];
}

const order = 4;
/** In nats: how much likelier a word's spelling must be as borrowed, or as mixed, than as the community's. */
const [borrowedMargin, mixedMargin] = [3, 4];
/** A borrowed stem takes the community's endings more often than its prefixes. */
const prefixMargin = 2;
const [shortestStem, shortestAffix] = [3, 2];
/** Fewer words than this say too little of how a language is spelled. */
const leastWords = 20;

const wordsOf = (text: string) => text.split(' ').filter(Boolean);
const stemOf = (word: string) => [...word].slice(0, 4).join('');

/** An untagged word that begins like one in its own translation may be borrowed, so it is an example of neither. */
export function learnLexicon(writings: Wording[]): Lexicon {
  const votes = Map.groupBy(
    writings.flatMap(({ tags }) => tags),
    ([word]) => word,
  );
  const tagged = new Map(
    [...votes].map(([word, all]) => {
      const byLanguage = [...Map.groupBy(all, ([, language]) => language)];
      return [word, byLanguage.reduce((a, b) => (b[1].length > a[1].length ? b : a))[0]];
    }),
  );
  const words = new Map<string | null, Set<string>>();
  const add = (language: string | null, word: string) =>
    words.set(language, (words.get(language) ?? new Set()).add(word));
  const echoed = new Set<string>();
  for (const { text, language, translations } of writings) {
    const stems = new Set(translations.flatMap((own) => wordsOf(own.text).map(stemOf)));
    for (const word of wordsOf(text)) {
      if (language === null && word.length >= 4 && stems.has(stemOf(word))) echoed.add(word);
      if (!tagged.has(word)) add(language, word);
    }
    for (const own of translations) for (const word of wordsOf(own.text)) add(own.language, word);
  }
  for (const word of echoed) words.get(null)?.delete(word);
  for (const [word, language] of tagged) add(language, word);
  const contact = [...words].flatMap(([language, all]): Lexicon['contact'] =>
    language === null || language === mixed || all.size < leastWords ? [] : [[language, [...all]]],
  );
  return { own: contact.length ? [...(words.get(null) ?? [])] : [], contact, tagged: [...tagged] };
}

/** Gives a word's language, or undefined for the community's. What people tagged stands. */
export function wordTagger({ own, contact, tagged }: Lexicon): (word: string) => string | undefined {
  const known = new Map(tagged);
  const units = new Units().extendedBy([own, ...contact.map(([, words]) => words)].flat());
  /** Gives the log-probability of each beginning of a word, and last of the whole with its end. */
  function speller(words: string[]) {
    const ngram = new Ngram(
      words.map((word) => units.labels(word)),
      units.symbols.length,
      order,
    );
    return (word: string) => ngram.beginnings([...units.labels(word), 0]);
  }
  const asOwn = own.length ? speller(own) : undefined;
  const others = contact.map(([language, words]) => ({ language, spell: speller(words) }));
  return (word) => {
    if (known.has(word) || !asOwn) return known.get(word) ?? undefined;
    const baseline = asOwn(word);
    let best: { language?: string; score: number } = { score: 0 };
    const offer = (language: string, score: number) => {
      if (score > best.score) best = { language, score };
    };
    for (const { language, spell } of others) {
      const gain = spell(word).map((sum, i) => sum - baseline[i]!);
      const [letters, whole] = [gain.length - 2, gain.at(-1)!];
      offer(language, whole - borrowedMargin);
      for (let stem = shortestStem; stem <= letters - shortestAffix; stem++) {
        offer(mixed, Math.max(gain[stem]!, whole - gain[letters - stem]! - prefixMargin) - mixedMargin);
      }
    }
    return best.language;
  };
}
