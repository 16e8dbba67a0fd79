/**
 * A weak model finds much of its own language foreign, above all in a new voice, and asking Whisper is slow. So within
 * a recording, what Whisper refuses sets a bar for what is put to it next, until it confirms something.
 */
export class Wariness {
  #refused: number[] = [];
  #confirmedAt = -Infinity;

  /** The evidence for each frame that counts for nothing. One refusal may be Whisper's own mistake. */
  get bar(): number {
    return this.#refused[1] ?? 0;
  }

  /** With no other language in the last 2 minutes, a verdict is wanted at once, so that it can set the bar. */
  isUrgent(time: number): boolean {
    return time > this.#confirmedAt + 120;
  }

  /** `strength` is the piece's mean evidence. */
  refused(time: number, strength: number): void {
    if (this.isUrgent(time)) this.#refused = [...this.#refused, strength].sort((a, b) => b - a).slice(0, 2);
  }

  confirmed(time: number): void {
    [this.#refused, this.#confirmedAt] = [[], time];
  }
}
