import { Downmix } from './downmix.ts';
import type { Stretch } from './timeline.ts';

/** Gathers stretches of any length into mono blocks of at most `size` samples, which the caller may keep. */
export class MonoBlocks {
  readonly #size: number;
  readonly #downmix = new Downmix();
  #channels: Float32Array[] = [];
  #filled = 0;

  constructor(size: number) {
    this.#size = size;
  }

  *add(stretch: Stretch): Generator<Float32Array> {
    const silent = typeof stretch === 'number';
    const channelCount = silent ? this.#channels.length || 1 : stretch.length;
    if (channelCount !== this.#channels.length) {
      yield* this.flush();
      this.#channels = Array.from({ length: channelCount }, () => new Float32Array(this.#size));
    }
    const length = silent ? stretch : stretch[0]!.length;
    for (let taken = 0; taken < length;) {
      const count = Math.min(length - taken, this.#size - this.#filled);
      for (const [c, samples] of this.#channels.entries()) {
        if (silent) samples.fill(0, this.#filled, this.#filled + count);
        else samples.set(stretch[c]!.subarray(taken, taken + count), this.#filled);
      }
      taken += count;
      this.#filled += count;
      if (this.#filled === this.#size) yield* this.flush();
    }
  }

  *flush(): Generator<Float32Array> {
    if (this.#filled) yield this.#downmix.mix(this.#channels.map((samples) => samples.subarray(0, this.#filled)));
    this.#filled = 0;
  }
}
