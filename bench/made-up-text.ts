/** Text in made-up languages, with the word frequencies of real ones. */
import type { Random } from '../native-models/training/random.ts';

/** Gives the word of each rank, from 0. Common words are short. */
function spelledWith(consonants: string, vowels: string) {
  const syllables = vowels.split(' ').flatMap((vowel) => consonants.split(' ').map((start) => start + vowel));
  return function word(rank: number): string {
    const rest = Math.floor(rank / syllables.length);
    return syllables[(rank + 7 * rest) % syllables.length]! + (rest ? word(rest - 1) : '');
  };
}

export const ownWord = spelledWith('m k t ŋ l s w b', 'a i ɛ o u á í ɔ́');
export const contactWord = spelledWith('d r p n v', 'e an ou é');

/** By Zipf's law, out of `types` words. */
export function sentence(random: Random, word: (rank: number) => string, types: number): string {
  const words = Array.from({ length: 4 + random.below(7) }, () => word(Math.floor(types ** random.next()) - 1));
  return `${words.join(' ').replace(/^./, (first) => first.toUpperCase())}.`;
}
