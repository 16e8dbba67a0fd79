/** How well the learned sentences, and any writing, know a word in its place. */
export interface Familiarity {
  uses: number;
  isWritten: boolean;
  /** Of its two neighbours, how many it has stood beside. The ends of a sentence count as neighbours. */
  neighbours: number;
  /** Among the uses of all the words that differ from it only in their marks, the share that is its own. */
  markShare: number;
}

const unmarked = (word: string) => word.normalize('NFD').replace(/\p{M}/gu, '');
const pairAt = (words: string[], gap: number) => `${words[gap - 1] ?? ''} ${words[gap] ?? ''}`;

export function familiarityFrom(sentences: string[], written: string[]) {
  const [uses, families, pairs] = [new Map<string, number>(), new Map<string, number>(), new Set<string>()];
  for (const text of sentences) for (const word of text.split(' ')) uses.set(word, (uses.get(word) ?? 0) + 1);
  for (const [word, count] of uses) families.set(unmarked(word), (families.get(unmarked(word)) ?? 0) + count);
  for (const words of sentences.map((text) => text.split(' '))) {
    for (let gap = 0; gap <= words.length; gap++) pairs.add(pairAt(words, gap));
  }
  const writtenWords = new Set(written.flatMap((text) => text.split(' ')));
  function of(words: string[], i: number): Familiarity {
    const own = uses.get(words[i]!) ?? 0;
    return {
      uses: own,
      isWritten: writtenWords.has(words[i]!),
      neighbours: +pairs.has(pairAt(words, i)) + +pairs.has(pairAt(words, i + 1)),
      markShare: (own + 0.5) / ((families.get(unmarked(words[i]!)) ?? 0) + 1),
    };
  }
  return { known: writtenWords.union(uses), of };
}
