/** Runs on the audio thread, and posts a tenth of a second at a time as interleaved 24-bit samples. */
export interface Piece {
  bytes: Uint8Array<ArrayBuffer>;
  peak: number;
}

declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}
declare function registerProcessor(name: string, processor: unknown): void;

const frames = 4800;
const fullScale = 2 ** 23;

class Capture extends AudioWorkletProcessor {
  readonly #channels: number;
  #piece: Piece;
  #at = 0;

  constructor({ processorOptions }: AudioWorkletNodeOptions) {
    super();
    this.#channels = processorOptions.channels;
    this.#piece = this.#blank();
  }

  #blank(): Piece {
    return { bytes: new Uint8Array(3 * frames * this.#channels), peak: 0 };
  }

  process([input = []]: Float32Array[][]): boolean {
    for (let i = 0; i < (input[0]?.length ?? 128); i++) {
      const piece = this.#piece;
      for (let channel = 0; channel < this.#channels; channel++) {
        const sample = input[channel]?.[i] ?? 0;
        const level = Math.max(-fullScale, Math.min(fullScale - 1, Math.round(sample * fullScale)));
        for (let shift = 0; shift < 24; shift += 8) piece.bytes[this.#at++] = level >> shift;
        piece.peak = Math.max(piece.peak, Math.abs(sample));
      }
      if (this.#at < piece.bytes.length) continue;
      this.port.postMessage(piece, [piece.bytes.buffer]);
      [this.#piece, this.#at] = [this.#blank(), 0];
    }
    return true;
  }
}

registerProcessor('capture', Capture);
