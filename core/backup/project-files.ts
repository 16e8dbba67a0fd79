/** The files of a project that a backup holds, by their paths within it. */
import { existsSync, readdirSync } from 'node:fs';
import { join, posix, relative, sep } from 'node:path';
import type { ByteSource } from '../byte-source.ts';
import type { Access } from '../circles/access.ts';
import { isSealedWhole } from '../circles/circle-vault.ts';
import { checksum } from '../project/checksum.ts';
import { isProjectPath } from '../project/folder.ts';
import { checksumIn, column, keptFiles } from '../project/vault.ts';
import { takeFile } from '../recording/takes.ts';

const ofVault = /^(open-vault|circles\/[^/]+\/\d+)\/(.+)$/;

export const vaultOfPath = (path: string) => ofVault.exec(path)?.[1];
export const isDatabase = (path: string) => posix.basename(path) === 'vault.sqlite';
/** Written once, and then never changed. */
export const isFixed = (path: string) => /^(audio|elan|models|consent)\//.test(ofVault.exec(path)?.[2] ?? '');

/** Without caches, uploads and journals. */
export function projectFiles(folder: string): string[] {
  const below = ['open-vault', 'circles']
    .filter((name) => existsSync(join(folder, name)))
    .flatMap((name) => readdirSync(join(folder, name), { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => relative(folder, join(parentPath, name)).replaceAll(sep, '/'))
    .filter((path) => isFixed(path) || isDatabase(path) || /\/(takes\/[^/]+|key\.age)$/.test(path));
  return ['voicekeep.json', 'people.json']
    .filter((name) => existsSync(join(folder, name)))
    .concat(below.filter(isProjectPath));
}

/** For each vault that is open, the paths that its database refers to. */
export function referredTo(access: Access): Map<string, Set<string>> {
  return new Map(
    access.all.map(({ vault, circle }) => {
      const root = circle ? `circles/${circle.id}/${circle.key.generation}` : 'open-vault';
      const files = [...keptFiles(vault), ...column(vault, 'SELECT id FROM takes').map(takeFile)];
      return [root, new Set(files.map((file) => `${root}/${vault.storedName(file)}`))];
    }),
  );
}

/** For fixed files. It needs no key. */
export function isWhole(path: string, source: ByteSource, sha256?: string): boolean {
  if (path.startsWith('circles/')) return isSealedWhole(source);
  return (checksumIn(path) ?? 'none') === (sha256 ?? checksum(source));
}
