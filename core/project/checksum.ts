import { createHash } from 'node:crypto';
import { type ByteSource, openFile } from '../byte-source.ts';
import { Problem } from '../problem.ts';

const chunkBytes = 1 << 20;

export function* chunks(source: ByteSource): Generator<Uint8Array> {
  for (let offset = 0; offset < source.size; offset += chunkBytes) yield source.read(offset, chunkBytes);
}

export function checksum(content: ByteSource | Uint8Array): string {
  const hash = createHash('sha256');
  for (const chunk of content instanceof Uint8Array ? [content] : chunks(content)) hash.update(chunk);
  return hash.digest('hex');
}

/** Undefined if there is no such file. */
export function checksumOfFile(path: string): string | undefined {
  try {
    using source = openFile(path);
    return checksum(source);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw error;
  }
}

/** The source's bytes, ending in a Problem unless they have this checksum, so that a bad copy is never finished. */
export function* verifiedChunks(source: ByteSource, sha256: string, otherwise: string): Generator<Uint8Array> {
  const hash = createHash('sha256');
  for (const chunk of chunks(source)) {
    hash.update(chunk);
    yield chunk;
  }
  if (hash.digest('hex') !== sha256) throw new Problem(`${source.name}: ${otherwise}`);
}
