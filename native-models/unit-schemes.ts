/** The ways of cutting text into the units that a head learns. */
import { type Alphabet, type Letter, letterReader } from './alphabet.ts';

export const unitSchemes = ['characters', 'letters', 'clusters', 'tones', 'apart'] as const;
export type UnitScheme = (typeof unitSchemes)[number];

export interface Cutting {
  /** Units are in NFD, where they are otherwise in NFC. */
  decomposed: boolean;
  cut(text: string): string[];
}

const characters = (text: string) => [...text.normalize()];
const whole = ({ text }: Letter) => text.normalize();

const cuts: Record<UnitScheme, (letters: Letter[]) => string[]> = {
  characters: (letters) => characters(letters.map(whole).join('')),
  letters: (letters) => letters.flatMap((letter) => (letter.kind === 'tone' ? characters(letter.text) : whole(letter))),
  clusters(letters) {
    const units: string[] = [];
    for (const [i, letter] of letters.entries()) {
      const joins = letter.kind === 'consonant' && letters[i - 1]?.kind === 'consonant';
      units.push((joins ? units.pop() : '') + whole(letter));
    }
    return units;
  },
  tones: (letters) => letters.flatMap((letter) => (letter.kind === 'tone' ? letter.text : characters(letter.text))),
  apart: (letters) =>
    letters.flatMap(({ kind, plain, tone, length }) =>
      kind === 'tone' ? tone : [plain, tone, length].filter(Boolean),
    ),
};

export function cuttingFor(scheme: UnitScheme, alphabet: Alphabet): Cutting {
  const read = letterReader(alphabet);
  return { decomposed: scheme === 'apart', cut: (text) => cuts[scheme](read(text)) };
}
