import type { Piece } from './pieces.ts';
import type { Report } from './track.ts';

/** Seconds that sound may stray from its container's times before it is moved. */
const tolerance = 0.004;
/** Phones and browsers stamp packets by a jittery clock, so a drift counts only if it holds for this many seconds. */
const lookahead = 0.25;
/** Longer jumps, in seconds, mean a clock that was reset or never started at 0: the sound just carries on. */
const longestGap = 3600;
/** Beyond one such gap, silence may outlast the sound this many times. A damaged clock could otherwise add years. */
const mostSilence = 10;
const longestOverlap = 1;
/** Seconds of silence in the middle that are worth telling of. */
const noticeableGap = 0.1;

/** Samples for each channel, or a number of silent samples. */
export type Stretch = Float32Array[] | number;

/** Puts each piece at its time: holes become silence, and the encoder's lead-in and padding are cut. */
export class Timeline {
  readonly #rate: number;
  readonly #report: Report;
  readonly #waiting: Piece[] = [];
  #waitingLength = 0;
  /** Where the next piece starts on the container's clock, in samples. */
  #position = 0;
  /** How far on that clock the output has come. */
  #written = 0;
  #started = false;
  /** In samples. */
  #spareSilence: number;

  constructor(sampleRate: number, report: Report) {
    this.#report = report;
    this.#rate = sampleRate;
    this.#spareSilence = longestGap * sampleRate;
  }

  *add(piece: Piece): Generator<Stretch> {
    this.#waiting.push(piece);
    this.#waitingLength += piece.length;
    while (this.#waitingLength - this.#waiting[0]!.length > lookahead * this.#rate) yield* this.#placeNext();
  }

  *finish(): Generator<Stretch> {
    while (this.#waiting.length) yield* this.#placeNext();
  }

  *#placeNext(): Generator<Stretch> {
    const drift = this.#steadyDrift();
    const longest = Math.min(longestGap * this.#rate, this.#spareSilence);
    const reset = drift > longest || (this.#started && drift < -longestOverlap * this.#rate);
    if (reset) this.#written += drift;
    else if (this.#started && drift > noticeableGap * this.#rate) this.#report('damaged');
    if (!this.#started || Math.abs(drift) > tolerance * this.#rate) this.#position += drift;
    this.#started = true;

    const { channels, length, cutoff = Infinity } = this.#waiting.shift()!;
    this.#waitingLength -= length;
    this.#spareSilence += mostSilence * length;
    const from = Math.max(0, this.#written - this.#position);
    const to = Math.min(length, Math.round(cutoff * this.#rate) - this.#position);
    if (from < to) {
      const silence = Math.max(0, this.#position - this.#written);
      this.#spareSilence -= silence;
      if (silence) yield silence;
      yield to - from === length ? channels : channels.map((samples) => samples.subarray(from, to));
      this.#written = this.#position + to;
    }
    this.#position += length;
  }

  /** In samples: the least by which the next piece and all that wait behind it are early (+) or late (-). */
  #steadyDrift(): number {
    if (this.#waiting[0]!.start === undefined) return 0;
    let position = this.#position;
    let least = Infinity;
    let most = -Infinity;
    for (const { start, length } of this.#waiting) {
      if (start !== undefined) {
        const drift = Math.round(start * this.#rate) - position;
        least = Math.min(least, drift);
        most = Math.max(most, drift);
      }
      position += length;
    }
    return least > 0 ? least : Math.min(most, 0);
  }
}
