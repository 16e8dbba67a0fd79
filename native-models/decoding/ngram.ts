/** An interpolated Kneser-Ney model over labels, as a back-off automaton. Label 0 marks both ends of a sentence. */

/** Taken from a count of 0, 1, 2, and 3 or more. */
const discounts = [0, 0.75, 1.15, 1.45];
const discount = (count: number) => discounts[Math.min(3, count)]!;

export class Ngram {
  /** The state at the start of a sentence. */
  readonly start: number;
  readonly #labels: number;
  // Node 0 is the empty context. The others are n-grams, sorted by their key: parent × labels + label.
  readonly #keys: Float64Array;
  readonly #firstChild: Int32Array;
  readonly #suffix: Int32Array;
  readonly #probability: Float32Array;
  readonly #backoff: Float32Array;

  constructor(sentences: number[][], labels: number, order = 8) {
    const text = Int32Array.from(sentences.flatMap((sentence) => [0, ...sentence, 0]));
    const room = new Int32Array(text.length); // how long an n-gram ending here can be
    let position = 0;
    for (const { length } of sentences) for (let n = 1; n <= length + 2; n++) room[position++] = n;

    const levels = [{ keys: Float64Array.of(-1), suffix: Int32Array.of(0), count: Int32Array.of(0) }];
    let shorter = new Int32Array(text.length); // the node of the (n − 1)-gram ending at each position
    for (let n = 1, nodes = 1; n <= order; n++) {
      const keyAt = (i: number) => (n > 1 ? shorter[i - 1]! : 0) * labels + text[i]!;
      const sorted = Float64Array.from(text, (_, i) => (room[i]! >= n ? keyAt(i) : Infinity)).sort();
      const keys = sorted.filter((key, i) => key < Infinity && key !== sorted[i - 1]);
      const level = { keys, suffix: new Int32Array(keys.length), count: new Int32Array(keys.length) };
      const current = new Int32Array(text.length);
      for (let i = 0; i < text.length; i++) {
        if (room[i]! < n) continue;
        const index = search(keys, keyAt(i), 0, keys.length);
        current[i] = nodes + index;
        level.suffix[index] = shorter[i]!;
        // The longest n-grams count occurrences; the others count the labels seen before them, below.
        if (n === order || (n === room[i] && n > 1)) level.count[index]!++;
      }
      const below = levels.at(-1)!;
      for (const suffix of level.suffix) below.count[suffix - nodes + below.keys.length]!++;
      levels.push(level);
      nodes += keys.length;
      shorter = current;
    }

    const size = levels.reduce((sum, level) => sum + level.keys.length, 0);
    this.#labels = labels;
    this.#keys = new Float64Array(size);
    this.#suffix = new Int32Array(size);
    this.#firstChild = new Int32Array(size + 1).fill(1);
    this.#probability = new Float32Array(size);
    this.#backoff = new Float32Array(size).fill(1);
    let first = 1;
    levels.forEach(({ keys, suffix, count }, n) => {
      if (n === 0) return;
      this.#keys.set(keys, first);
      this.#suffix.set(suffix, first);
      for (let from = 0, to = 0; from < keys.length; from = to) {
        const parent = Math.floor(keys[from]! / labels);
        let [total, freed] = [0, 0];
        for (; to < keys.length && keys[to]! < (parent + 1) * labels; to++) {
          total += count[to]!;
          freed += discount(count[to]!);
        }
        this.#backoff[parent] = freed / total;
        this.#firstChild[parent + 1] = first + to;
        for (let i = from; i < to; i++) {
          const lower = n > 1 ? this.#probability[suffix[i]!]! : 1 / labels;
          this.#probability[first + i] = (count[i]! - discount(count[i]!) + freed * lower) / total;
        }
      }
      first += keys.length;
    });
    for (let node = 1; node <= size; node++) {
      this.#firstChild[node] = Math.max(this.#firstChild[node]!, this.#firstChild[node - 1]!);
    }
    this.start = this.next(0, 0).state;
  }

  next(state: number, label: number): { state: number; logProbability: number } {
    for (let node = state, weight = 1; ; node = this.#suffix[node]!) {
      const key = node * this.#labels + label;
      const child = search(this.#keys, key, this.#firstChild[node]!, this.#firstChild[node + 1]!);
      if (child >= 0) return { state: child, logProbability: Math.log(weight * this.#probability[child]!) };
      weight *= this.#backoff[node]!;
      if (node === 0) return { state: 0, logProbability: Math.log(weight / this.#labels) };
    }
  }

  /** The log-probability that a sentence begins with none of the labels, with the first, and so on up to all. */
  beginnings(labels: number[]): number[] {
    const sums = [0];
    let state = this.start;
    for (const label of labels) {
      const next = this.next(state, label);
      state = next.state;
      sums.push(sums.at(-1)! + next.logProbability);
    }
    return sums;
  }
}

function search(keys: Float64Array, key: number, from: number, to: number): number {
  for (let [low, high] = [from, to]; low < high;) {
    const middle = (low + high) >>> 1;
    if (keys[middle] === key) return middle;
    if (keys[middle]! < key) low = middle + 1;
    else high = middle;
  }
  return -1;
}
