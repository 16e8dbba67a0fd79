/** A circle's vault. Nothing reaches the disk unencrypted, and files' names are keyed digests. */
import { createHash, createHmac, hkdfSync } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { truncate } from 'node:fs/promises';
import { posix } from 'node:path';
import type { ByteSource } from '../byte-source.ts';
import { Refusal } from '../problem.ts';
import { checksum } from '../project/checksum.ts';
import { openCache, openDatabase } from '../project/database.ts';
import { cachePath, databasePath, pathIn, plainFiles } from '../project/open-vault.ts';
import { grows, type Vault } from '../project/vault.ts';
import { Pieces, sealPiece } from './growing-file.ts';
import { type CircleKey, vaultFolder } from './keys.ts';
import { sealer, unsealedSize, unsealer } from './sealed-file.ts';

/** A finished file ends with the SHA-256 of the rest, so that damage can be found without the key. */
const checksumBytes = 32;

export function isSealedWhole(source: ByteSource): boolean {
  const size = source.size - checksumBytes;
  const body = { ...source, size, read: (at: number, length: number) => source.read(at, Math.min(length, size - at)) };
  return size > 0 && checksum(body) === Buffer.from(source.read(size, checksumBytes)).toString('hex');
}

export const keyFor = ({ key }: CircleKey, use: 'database' | 'files' | 'cache') =>
  Buffer.from(hkdfSync('sha256', Buffer.from(key, 'hex'), '', use, 32));

export function openCircleVault(project: string, circle: CircleKey, { create = false } = {}): Vault {
  const folder = vaultFolder(project, circle);
  if (create) mkdirSync(folder, { recursive: true });
  const db = openDatabase(databasePath(folder), { create, key: keyFor(circle, 'database') });
  const [files, key] = [plainFiles(folder), keyFor(circle, 'files')];
  const growing = new Map<string, Pieces>();

  function storedName(name: string): string {
    const { dir, base } = posix.parse(name);
    if (/^_[0-9a-f]{40}$/.test(base)) return name;
    return `${dir}/_${createHmac('sha256', Buffer.from(circle.names, 'hex')).update(name).digest('hex').slice(0, 40)}`;
  }

  function piecesOf(stored: string): Pieces {
    const pieces = growing.get(stored) ?? new Pieces(key, stored);
    growing.set(stored, pieces);
    using source = files.read(stored);
    return pieces.catchUp(source);
  }

  function read(name: string): ByteSource {
    const stored = storedName(name);
    using opening = new DisposableStack();
    const source = opening.use(files.read(stored));
    const pieces = grows(name) ? piecesOf(stored) : undefined;
    const content = pieces
      ? { size: pieces.size, read: (offset: number, length: number) => pieces.read(source, offset, length) }
      : unsealer(key, stored, source, 0, source.size - checksumBytes);
    opening.move();
    return {
      ...source,
      size: content.size,
      read(offset, length) {
        // Sound that is being sent to a window stops with the lock.
        if (!db.open) throw new Refusal('locked', 'the circle has been locked');
        return content.read(offset, length);
      },
    };
  }

  function createFile(name: string): ReturnType<Vault['create']> {
    const stored = storedName(name);
    const file = files.create(stored);
    const dispose = () => file[Symbol.dispose]();
    growing.delete(stored);
    if (grows(name)) {
      let offset = 0;
      const write = (chunk: Uint8Array | string) => {
        file.write(sealPiece(key, stored, offset, chunk));
        offset += Buffer.byteLength(chunk);
      };
      return { write, finish: () => file.finish(), [Symbol.dispose]: dispose };
    }
    const digest = createHash('sha256');
    const sealing = sealer(key, stored, (bytes) => {
      digest.update(bytes);
      file.write(bytes);
    });
    const finish = () => {
      sealing.finish();
      file.write(digest.digest());
      file.finish();
    };
    return { write: sealing.write, finish, [Symbol.dispose]: dispose };
  }

  return {
    ...files,
    db,
    storedName,
    read,
    create: createFile,
    write(name, chunks) {
      using file = createFile(name);
      for (const chunk of chunks) file.write(chunk);
      file.finish();
    },
    async append(name, bytes) {
      const stored = storedName(name);
      const { size, end } = piecesOf(stored);
      if (files.sizeOf(stored) !== end) await truncate(pathIn(folder, stored), end);
      await files.append(stored, sealPiece(key, stored, size, bytes));
    },
    sizeOf(name) {
      const size = files.sizeOf(storedName(name));
      if (size === undefined) return undefined;
      return grows(name) ? piecesOf(storedName(name)).size : unsealedSize(size - checksumBytes);
    },
    remove(name) {
      growing.delete(storedName(name));
      files.remove(storedName(name));
    },
    openCache: () => openCache(cachePath(folder), keyFor(circle, 'cache')),
    [Symbol.dispose]: () => db.close(),
  };
}
