/** The syllables whose pronunciation a worker should listen to. */
import { letterReader, noAlphabet } from '../../native-models/alphabet.ts';
import { counted } from '../spelling/propose.ts';
import type { ReadWord } from './align.ts';

const sureFrom = 0.9;
/** A reading disagrees with the rest if, of at least this many, no more than this share are like it. */
const [leastReadings, rareUpTo] = [4, 0.25];
const read = letterReader(noAlphabet);

/** At hyphens and spaces, or else before each consonant that begins a vowel's syllable. */
export function syllablesOf(word: string): string[] {
  if (/[ -]/.test(word)) return word.split(/[ -]+/);
  const [letters, syllables] = [read(word), ['']];
  let hasVowel = false;
  for (const [i, { kind, text }] of letters.entries()) {
    if (hasVowel && kind === 'consonant' && letters[i + 1]?.kind === 'vowel') syllables.push('');
    hasVowel ||= kind === 'vowel';
    syllables[syllables.length - 1] += text;
  }
  return syllables.map((own) => own.normalize());
}

/** For each word in doubt, its syllables that the rival pronunciation has otherwise. */
export function doubtsIn(words: ReadWord[]): Map<ReadWord, string[]> {
  const doubts = new Map<ReadWord, string[]>();
  for (const readings of Map.groupBy(words, ({ written }) => written).values()) {
    const uses = counted(readings.map(({ variants }) => variants[0]!));
    const [usual] = uses.keys();
    for (const word of readings) {
      const [chosen = '', second] = word.variants;
      const isRare =
        readings.length >= leastReadings && uses.get(chosen)! <= rareUpTo * readings.length && chosen !== usual;
      const rival = isRare ? usual : word.chances[0]! < sureFrom ? second : undefined;
      if (rival === undefined) continue;
      const others = syllablesOf(rival);
      const differing = syllablesOf(chosen).filter((own, i) => own !== others[i]);
      doubts.set(word, differing.length ? differing : [chosen]);
    }
  }
  return doubts;
}
