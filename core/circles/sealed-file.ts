/**
 * A file that can be decrypted from any offset: Tink's AES-GCM-HKDF streaming format, with AES-256, SHA-256 and
 * segments of 64 KiB. The file's stored name is the associated data, so no file can stand in for another.
 */
import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto';
import type { ByteSource } from '../byte-source.ts';
import { Problem } from '../problem.ts';

const [saltBytes, prefixBytes, tagBytes, segmentBytes] = [32, 7, 16, 1 << 16];
const headerBytes = 1 + saltBytes + prefixBytes;
const plainBytes = segmentBytes - tagBytes;

const damaged = (name: string) => new Problem(`${name}: this file is damaged. Restore it from a backup`);

function secretsOf(key: Buffer, name: string, header: Uint8Array) {
  const derived = Buffer.from(hkdfSync('sha256', key, header.subarray(1, 1 + saltBytes), name, 32));
  return (segment: number, last: boolean) => {
    const nonce = Buffer.alloc(12);
    nonce.set(header.subarray(1 + saltBytes));
    nonce.writeUInt32BE(segment, prefixBytes);
    nonce[11] = +last;
    return ['aes-256-gcm', derived, nonce] as const;
  };
}

export function sealer(key: Buffer, name: string, emit: (bytes: Uint8Array) => void) {
  const header = randomBytes(headerBytes).fill(headerBytes, 0, 1);
  const secrets = secretsOf(key, name, header);
  const held = Buffer.alloc(plainBytes);
  let [segment, filled] = [0, headerBytes]; // the header takes up part of the first segment
  function flush(last: boolean): void {
    const cipher = createCipheriv(...secrets(segment, last));
    const sealed = [
      cipher.update(held.subarray(segment ? 0 : headerBytes, filled)),
      cipher.final(),
      cipher.getAuthTag(),
    ];
    emit(Buffer.concat(segment ? sealed : [header, ...sealed]));
    [segment, filled] = [segment + 1, 0];
  }
  return {
    write(chunk: Uint8Array | string): void {
      const bytes = typeof chunk === 'string' ? Buffer.from(chunk) : chunk;
      for (let at = 0; at < bytes.length;) {
        if (filled === plainBytes) flush(false);
        const piece = bytes.subarray(at, at + plainBytes - filled);
        held.set(piece, filled);
        [at, filled] = [at + piece.length, filled + piece.length];
      }
    },
    finish: () => flush(true),
  };
}

export const unsealedSize = (size: number) => size - headerBytes - tagBytes * Math.ceil(size / segmentBytes);

/** Reads the sealed bytes from `start` to `end` of `source`. */
export function unsealer(key: Buffer, name: string, source: ByteSource, start: number, end: number) {
  const size = unsealedSize(end - start);
  const header = source.read(start, headerBytes);
  if (size < 0 || header[0] !== headerBytes) throw damaged(source.name);
  const secrets = secretsOf(key, name, header);
  let latest = { index: -1, bytes: new Uint8Array() as Uint8Array };
  function segment(index: number): Uint8Array {
    if (latest.index === index) return latest.bytes;
    const [from, to] = [
      start + (index * segmentBytes || headerBytes),
      Math.min(end, start + (index + 1) * segmentBytes),
    ];
    const sealed = source.read(from, to - from);
    try {
      const decipher = createDecipheriv(...secrets(index, to === end), { authTagLength: tagBytes });
      const bytes = decipher.setAuthTag(sealed.subarray(-tagBytes)).update(sealed.subarray(0, -tagBytes));
      decipher.final();
      latest = { index, bytes };
      return bytes;
    } catch {
      throw damaged(source.name);
    }
  }
  segment(Math.ceil((end - start) / segmentBytes) - 1); // so that a file cut short is never taken for whole
  return {
    size,
    read: (offset: number, length: number) =>
      gather(offset, Math.min(length, size - offset), (at) => {
        const index = Math.floor((at + headerBytes) / plainBytes);
        return segment(index).subarray(index ? (at + headerBytes) % plainBytes : at);
      }),
  };
}

/** `from` gives at least one byte, starting at an offset. */
export function gather(offset: number, length: number, from: (at: number, most: number) => Uint8Array): Uint8Array {
  const bytes = new Uint8Array(Math.max(0, length));
  for (let done = 0; done < length;) {
    const piece = from(offset + done, length - done).subarray(0, length - done);
    bytes.set(piece, done);
    done += piece.length;
  }
  return bytes;
}
