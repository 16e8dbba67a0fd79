import type { Database } from 'better-sqlite3';
import type { WholeFile } from '../../native-models/whole-file.ts';
import type { ByteSource } from '../byte-source.ts';

/** One database and its files. Only a vault knows where and how they are stored, so one may be encrypted. */
export interface Vault extends Disposable {
  readonly db: Database;
  /** Names are relative, with forward slashes: `models/3.safetensors`. */
  read(name: string): ByteSource;
  /** The file is stored whole or not at all. */
  write(name: string, chunks: Iterable<Uint8Array | string>): void;
  /** The same, for content that comes bit by bit. */
  create(name: string): Pick<WholeFile, 'write' | 'finish'> & Disposable;
  /** Resolves once the bytes are on the disk. */
  append(name: string, bytes: Uint8Array): Promise<void>;
  /** Undefined if there is no such file. */
  sizeOf(name: string): number | undefined;
  /** The files in a folder, oldest first. */
  list(folder: string): { name: string; size: number }[];
  remove(name: string): void;
  /** The bytes of disk that a cache may take. Some are kept back, so that recording and typing can go on. */
  spareBytes(): number;
  /** A database of what can be computed again; it may come back empty. The caller closes it. */
  openCache(): Database;
}

type Setting = 'current_model' | 'letters' | 'interface';

export function getSetting(vault: Vault, name: Setting): string | null {
  return vault.db.prepare<[string], string>('SELECT value FROM settings WHERE name = ?').pluck().get(name) ?? null;
}

export function setSetting(vault: Vault, name: Setting, value: string | null): void {
  if (value === null) vault.db.prepare('DELETE FROM settings WHERE name = ?').run(name);
  else vault.db.prepare('INSERT OR REPLACE INTO settings VALUES (?, ?)').run(name, value);
}
