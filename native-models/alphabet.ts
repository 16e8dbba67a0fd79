/** Reads text as the letters and tones of a language. */

/** All in NFC. A tone is a combining mark, or a run of tone letters or numbers. */
export interface Alphabet {
  /** A letter may be several characters, as `ng` is. */
  vowels: string[];
  consonants: string[];
  tones: string[];
}

export const noAlphabet: Alphabet = { vowels: [], consonants: [], tones: [] };

/** All in NFD. */
export interface Letter {
  kind: 'vowel' | 'consonant' | 'tone' | 'gap';
  text: string;
  /** Without its tone and length. */
  plain: string;
  /** Its tone marks, or the whole of a tone that stands alone. */
  tone: string;
  length: string;
}

/** Grave, acute, circumflex, macron, double acute, caron, double grave, and the contours. */
export const toneMark = /[\u0300-\u0302\u0304\u030b\u030c\u030f\u1dc4-\u1dc9]/u;
const toneRun = /[˥-˩꜈-꜖]+|[⁰¹²³⁴-⁹]+(?:[⁻˗][⁰¹²³⁴-⁹]+)*/y;
const numberRun = /[0-9]+/y;
const after = /(?:\p{M}|[ʰ-ʸˠ-ˤːˑ˞:꞉·])*/uy;
const lengthMark = /[ːˑ:꞉·]/u;
// Latin and IPA, with the Greek and Cyrillic vowels and those borrowed from them. The alphabet has the last word.
const usualVowel = /^[aeiouæøœɐɑɒɔɘəǝɛɜɞɤɨɩɪɯɵɶɷʉʊʌʏᵻαεηιουωаеиоуыэюяәөүі]/u;

const at = (pattern: RegExp, text: string, index: number) => {
  pattern.lastIndex = index;
  return pattern.exec(text)?.[0] ?? '';
};

/** Gives the letters of a text in spoken form. */
export function letterReader({ vowels, consonants, tones }: Alphabet): (text: string) => Letter[] {
  const decomposed = (some: string[]) => new Set(some.map((own) => own.normalize('NFD')));
  const [isVowel, isConsonant] = [decomposed(vowels), decomposed(consonants)];
  const longer = Map.groupBy(
    [...isVowel.union(isConsonant)].sort((a, b) => b.length - a.length),
    (letter) => letter[0],
  );
  const marks = new Set(tones.flatMap((tone) => tone.match(/\p{M}/gu) ?? []));
  const hasNumbers = tones.some((tone) => /^[0-9]/.test(tone));

  function letterAt(text: string, index: number, follows: boolean): Letter {
    const tone = at(toneRun, text, index) || (hasNumbers && follows ? at(numberRun, text, index) : '');
    if (tone) return { kind: 'tone', text: tone, plain: tone, tone, length: '' };
    const listed = longer.get(text[index])?.find((letter) => text.startsWith(letter, index));
    const stem = listed ?? String.fromCodePoint(text.codePointAt(index)!);
    if (!listed && /[ \-‐‑=]/u.test(stem)) return { kind: 'gap', text: stem, plain: stem, tone: '', length: '' };
    const rest = [...at(after, text, index + stem.length)];
    const own = Object.groupBy(rest, (mark) => (marks.has(mark) ? 'tone' : lengthMark.test(mark) ? 'length' : 'other'));
    const joined = (some: string[] = []) => some.join('');
    return {
      kind: isVowel.has(stem) || (!isConsonant.has(stem) && usualVowel.test(stem)) ? 'vowel' : 'consonant',
      text: stem + joined(rest),
      plain: stem + joined(own.other),
      tone: joined(own.tone),
      length: joined(own.length),
    };
  }
  return (given) => {
    const [text, letters] = [given.normalize('NFD'), [] as Letter[]];
    for (let index = 0; index < text.length; index += letters.at(-1)!.text.length) {
      letters.push(letterAt(text, index, (letters.at(-1)?.kind ?? 'gap') !== 'gap'));
    }
    return letters;
  };
}
