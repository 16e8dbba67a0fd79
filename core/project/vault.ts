import type { WholeFile } from '../../native-models/whole-file.ts';
import type { ByteSource } from '../byte-source.ts';
import type { Database } from '../sqlite.ts';
import { oncePerDatabase } from './prepared.ts';

export interface VaultFiles {
  /** Names are relative, with forward slashes: `models/3.safetensors`. */
  read(name: string): ByteSource;
  /** The file is stored whole or not at all. */
  write(name: string, chunks: Iterable<Uint8Array | string>): void;
  /** The same, for content that comes bit by bit. */
  create(name: string): Pick<WholeFile, 'write' | 'finish'> & Disposable;
  /** For files that `grows` is true of. Resolves once the bytes are on the disk. */
  append(name: string, bytes: Uint8Array): Promise<void>;
  /** Undefined if there is no such file. */
  sizeOf(name: string): number | undefined;
  /** The files in a folder, oldest first, by their stored names. */
  list(folder: string): { name: string; size: number }[];
  /** What the file is called on the disk. Every method takes this name too. */
  storedName(name: string): string;
  remove(name: string): void;
  /** Removes what killed processes left half written. Nobody may be writing. */
  removeUnfinished(): void;
  /** The bytes of disk that a cache may take. Some are kept back, so that recording and typing can go on. */
  spareBytes(): number;
  removeCache(): void;
}

/** One database and its files. Only a vault knows where and how they are stored, so one may be encrypted. */
export interface Vault extends VaultFiles, Disposable {
  readonly db: Database.Database;
  /** A database of what can be computed again; it may come back empty. The caller closes it. */
  openCache(): Database.Database;
}

/** Takes and uploads are written a piece at a time. Every other file is written once. */
export const grows = (name: string) => /^(takes|incoming)\//.test(name);

type Setting =
  | 'current_model'
  | 'last_model'
  | 'letters'
  | 'spelling'
  | 'interface'
  | 'name'
  | 'recovery'
  | 'earlier_keys'
  | 'terms'
  | 'seen_log'
  | 'seen_rename';

export function getSetting(vault: Vault, name: Setting): string | null {
  return vault.db.prepare<[string], string>('SELECT value FROM settings WHERE name = ?').pluck().get(name) ?? null;
}

export function setSetting(vault: Vault, name: Setting, value: string | null): void {
  if (value === getSetting(vault, name)) return;
  if (value === null) vault.db.prepare('DELETE FROM settings WHERE name = ?').run(name);
  else vault.db.prepare('INSERT OR REPLACE INTO settings VALUES (?, ?)').run(name, value);
}

/** Gives a query's statement, which is prepared once for each database. */
export function preparing(shape = (statement: Database.Statement<unknown[]>) => statement) {
  const statementsOf = oncePerDatabase(() => new Map<string, Database.Statement<unknown[]>>());
  return (vault: Vault, query: string) => {
    return statementsOf(vault).getOrInsertComputed(query, () => shape(vault.db.prepare(query)));
  };
}

const plucked = preparing((statement) => statement.pluck());

/** The first column of each row. */
export const column = <T = string>(vault: Vault, query: string, ...values: unknown[]) =>
  plucked(vault, query).all(...values) as T[];

/** For `x IN ${among}`, bound to a JSON list. */
export const among = '(SELECT value FROM json_each(?))';

/** The files that the database refers to, and whose names hold their checksums. */
export const keptFiles = (vault: Vault) =>
  column(
    vault,
    `SELECT file FROM recordings UNION SELECT file FROM models
     UNION SELECT file FROM elan_versions WHERE file NOT NULL UNION SELECT proof FROM consents WHERE proof NOT NULL`,
  );

export const checksumIn = (file: string) => /\/([0-9a-f]{64})(\.\w+)?$/.exec(file)?.[1];
