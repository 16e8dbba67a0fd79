/** Reads a stream of samples by position, holding only what lies after the last `dropBefore`. */
export class SampleWindow implements AsyncDisposable {
  readonly #stream: AsyncIterator<Float32Array>;
  readonly #held: { start: number; samples: Float32Array }[] = [];
  #needed = 0;
  /** How many samples have arrived. */
  end = 0;

  constructor(blocks: AsyncIterable<Float32Array>) {
    this.#stream = blocks[Symbol.asyncIterator]();
  }

  /** Shorter than asked only where the stream ends. */
  async read(from: number, to: number): Promise<Float32Array> {
    while (this.end < to) {
      const { done, value: samples } = await this.#stream.next();
      if (done) break;
      if (this.end + samples.length > this.#needed) this.#held.push({ start: this.end, samples });
      this.end += samples.length;
    }
    const result = new Float32Array(Math.max(0, Math.min(to, this.end) - from));
    for (const { start, samples } of this.#held) {
      if (start >= from + result.length) break;
      if (start + samples.length <= from) continue;
      result.set(samples.subarray(Math.max(0, from - start), to - start), Math.max(0, start - from));
    }
    return result;
  }

  dropBefore(position: number): void {
    this.#needed = position;
    const kept = this.#held.findIndex(({ start, samples }) => start + samples.length > position);
    this.#held.splice(0, kept < 0 ? this.#held.length : kept);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#stream.return?.();
  }
}
