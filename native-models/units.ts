/** The labels that a model can write: the characters of the project's own text. */

// Letters, marks, digits (superscript tones too), tone bars and other modifiers, joiners, apostrophes and hyphens.
const always = String.raw`\p{L}\p{M}\p{N}\p{Sk}\u200c\u200d'’‘‛′\-‐‑`;
// Spellings that use these for length, glottal stops or clicks put them before a letter; as punctuation they never are.
const beforeLetter = ':·?!|‖≠=@';
const notSpelling = new RegExp(`[^${always}${beforeLetter}]|[${beforeLetter}](?![${beforeLetter}]?\\p{L})`, 'gu');
const invisible = /[\u00ad\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]/gu;

/** What is learned and scored: composed, lower case, words between single spaces, without punctuation. */
export function spokenForm(text: string): string {
  const words = text.replace(invisible, '').toLowerCase().normalize('NFC').replace(notSpelling, ' ').split(' ');
  return words.filter((word) => /[\p{L}\p{N}]/u.test(word)).join(' ');
}

export const blank = 0;
export const space = 1;

export class Units {
  /** By label. */
  readonly symbols: string[];
  readonly #labels: Map<string, number>;

  constructor(symbols = ['', ' ']) {
    this.symbols = symbols;
    this.#labels = new Map(symbols.map((symbol, label) => [symbol, label]));
  }

  /** These units, with their labels unchanged, and any others that the texts use. Texts are in spoken form. */
  extendedBy(texts: string[]): Units {
    const added = new Set<string>();
    for (const text of texts) for (const symbol of text) if (!this.#labels.has(symbol)) added.add(symbol);
    return new Units([...this.symbols, ...[...added].sort()]);
  }

  labels(text: string): number[] {
    return [...text].flatMap((symbol) => this.#labels.get(symbol) ?? []);
  }

  text(labels: number[]): string {
    return labels
      .map((label) => this.symbols[label])
      .join('')
      .normalize('NFC');
  }
}
