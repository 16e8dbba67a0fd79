/** An encrypted file that is appended to: pieces, each a 4-byte length and then sealed with its offset in its name. */
import type { ByteSource } from '../byte-source.ts';
import { Problem } from '../problem.ts';
import { gather, sealer, unsealedSize, unsealer } from './sealed-file.ts';

export function sealPiece(key: Buffer, name: string, offset: number, bytes: Uint8Array | string): Buffer {
  const parts: Uint8Array[] = [new Uint8Array(4)];
  const sealing = sealer(key, `${name} ${offset}`, (part) => parts.push(part));
  sealing.write(bytes);
  sealing.finish();
  const piece = Buffer.concat(parts);
  piece.writeUInt32BE(piece.length - 4);
  return piece;
}

/** Where each piece lies. A last piece that a kill or a power cut left unfinished is not counted. */
export class Pieces {
  readonly #key: Buffer;
  readonly #name: string;
  readonly #all: { offset: number; start: number; end: number }[] = [];

  constructor(key: Buffer, name: string) {
    this.#key = key;
    this.#name = name;
  }

  /** Of the whole pieces, on the disk. */
  get end(): number {
    return this.#all.at(-1)?.end ?? 0;
  }

  get size(): number {
    const last = this.#all.at(-1);
    return last ? last.offset + unsealedSize(last.end - last.start) : 0;
  }

  /** Finds the pieces that have been added since the last call. */
  catchUp(source: ByteSource): this {
    const known = this.#all.length;
    while (this.end + 4 < source.size) {
      const [start, length] = [this.end + 4, Buffer.from(source.read(this.end, 4)).readUInt32BE()];
      if (unsealedSize(length) < 0 || start + length > source.size) break;
      this.#all.push({ offset: this.size, start, end: start + length });
    }
    try {
      if (this.#all.length > known) this.#open(source, this.#all.length - 1).read(0, Infinity);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      this.#all.pop();
    }
    return this;
  }

  read(source: ByteSource, offset: number, length: number): Uint8Array {
    return gather(offset, Math.min(length, this.size - offset), (at, most) => {
      let [low, high] = [0, this.#all.length - 1];
      while (low < high) {
        const middle = (low + high + 1) >> 1;
        if (this.#all[middle]!.offset <= at) low = middle;
        else high = middle - 1;
      }
      return this.#open(source, low).read(at - this.#all[low]!.offset, most);
    });
  }

  #open(source: ByteSource, index: number) {
    const { offset, start, end } = this.#all[index]!;
    return unsealer(this.#key, `${this.#name} ${offset}`, source, start, end);
  }
}
