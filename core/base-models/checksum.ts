import { createHash, type Hash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import type { ModelFile } from './manifest.ts';

export async function checksumOf(path: string, hash: Hash = createHash('sha256')): Promise<string> {
  for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20 })) hash.update(chunk);
  return hash.digest('hex');
}

export async function isIntact(path: string, { bytes, checksum }: ModelFile): Promise<boolean> {
  const gitBlob = checksum.length === 40 ? createHash('sha1').update(`blob ${bytes}\0`) : undefined;
  return (await checksumOf(path, gitBlob)) === checksum;
}
