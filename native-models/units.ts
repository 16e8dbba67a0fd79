/** The labels that a model can write: the characters of the project's own text, and perhaps longer units. */

// Letters, marks, digits (superscript tones too), tone bars and other modifiers, joiners, apostrophes and hyphens.
const always = String.raw`\p{L}\p{M}\p{N}\p{Sk}\u200c\u200d'’‘‛′\-‐‑`;
// Spellings that use these for length, glottal stops or clicks put them before a letter; as punctuation they never are.
const beforeLetter = ':·?!|‖≠=@';
const notSpelling = new RegExp(`[^${always}${beforeLetter}]|[${beforeLetter}](?![${beforeLetter}]?\\p{L})`, 'gu');
const invisible = /[\u00ad\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]/gu;

// A note in brackets has a few words in ordinary letters. Brackets around phonetic letters hold speech.
const note = '[ -;=?-Z_a-zÀ-åç-ïñ-öù-ýœ’…]{1,40}';
const tags = new RegExp(String.raw`\[${note}\]|<${note}>|\{${note}\}|\(\(${note}\)\)`, 'gu');

/** Tags such as [laughs] become spaces of the same length. */
export function withoutTags(text: string): string {
  return text.replace(tags, (tag) => (tag.split(' ').length > 4 ? tag : ' '.repeat(tag.length)));
}

/** What is learned and scored: composed, lower case, words between single spaces, without punctuation or tags. */
export function spokenForm(text: string): string {
  const words = withoutTags(text.replace(invisible, '').toLowerCase().normalize('NFC'))
    .replace(notSpelling, ' ')
    .split(' ');
  return words.filter((word) => /[\p{L}\p{N}]/u.test(word)).join(' ');
}

export const blank = 0;
export const space = 1;

/** A unit of several characters with fewer uses than this is spelled by its parts. */
const leastUses = 8;

export class Units {
  /** By label. */
  readonly symbols: string[];
  /** They are in NFD, where they are otherwise in NFC. */
  readonly decomposed: boolean;
  readonly #labels: Map<string, number>;
  readonly #longest: number;

  constructor(symbols = ['', ' '], decomposed = false) {
    this.symbols = symbols;
    this.decomposed = decomposed;
    this.#labels = new Map(symbols.map((symbol, label) => [symbol, label]));
    this.#longest = Math.max(...symbols.map(({ length }) => length));
  }

  #formed(text: string): string {
    return text.normalize(this.decomposed ? 'NFD' : 'NFC');
  }

  /**
   * These units, with their labels unchanged, every character that the texts use, and the longer units that `cut` finds
   * often enough. Texts are in spoken form.
   */
  extendedBy(texts: string[], cut?: (text: string) => string[]): Units {
    const [added, uses] = [new Set<string>(), new Map<string, number>()];
    for (const text of texts) {
      for (const symbol of this.#formed(text)) added.add(symbol);
      for (const unit of cut?.(text) ?? []) uses.set(unit, (uses.get(unit) ?? 0) + 1);
    }
    for (const [unit, count] of uses) if (count >= leastUses) added.add(unit);
    return new Units([...this.symbols, ...[...added.difference(this.#labels)].sort()], this.decomposed);
  }

  /** Takes the longest unit at each place, and passes over what no unit spells. */
  labels(given: string): number[] {
    const [text, labels] = [this.#formed(given), [] as number[]];
    for (let at = 0, length = 0; at < text.length; at += length || 1) {
      length = Math.min(this.#longest, text.length - at);
      while (length && !this.#labels.has(text.slice(at, at + length))) length--;
      if (length) labels.push(this.#labels.get(text.slice(at, at + length))!);
    }
    return labels;
  }

  text(labels: number[]): string {
    return labels
      .map((label) => this.symbols[label])
      .join('')
      .normalize('NFC');
  }
}
