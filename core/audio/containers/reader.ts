import type { ByteSource } from '../../byte-source.ts';

const readAhead = 1 << 16;

/** Turns a parser's many small reads into a few large ones. What it returns stays valid after later reads. */
export class Reader {
  readonly size: number;
  readonly #source: ByteSource;
  #window: Buffer = Buffer.alloc(0);
  #offset = 0;

  constructor(source: ByteSource) {
    this.#source = source;
    this.size = source.size;
  }

  /** Shorter than `length` only at the end of the file. */
  bytes(offset: number, length: number): Buffer {
    const end = Math.min(offset + length, this.size);
    if (offset >= end) return Buffer.alloc(0);
    if (offset < this.#offset || end > this.#offset + this.#window.length) {
      const read = this.#source.read(offset, Math.max(length, readAhead));
      this.#window = Buffer.from(read.buffer, read.byteOffset, read.length);
      this.#offset = offset;
    }
    return this.#window.subarray(offset - this.#offset, end - this.#offset);
  }

  text(offset: number, length: number): string {
    return this.bytes(offset, length).toString('latin1');
  }

  /** Every offset from `from` up to `to` that holds `byte`. */
  *offsetsOf(byte: number, from: number, to = this.size): Generator<number> {
    for (let offset = from; offset < Math.min(to, this.size); offset += readAhead) {
      const bytes = this.bytes(offset, Math.min(readAhead, to - offset));
      for (let i = bytes.indexOf(byte); i >= 0; i = bytes.indexOf(byte, i + 1)) yield offset + i;
    }
  }
}
