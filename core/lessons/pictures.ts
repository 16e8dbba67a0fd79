import { column, type Vault } from '../project/vault.ts';
import { cleanPicture } from './picture-file.ts';

export const pictureOf = (vault: Vault, segmentId: string) =>
  column<Buffer | null>(vault, 'SELECT photo FROM pictures WHERE segment_id = ?', segmentId)[0] ?? undefined;

/** Without a file, it takes the picture away. */
export function setPicture({ db }: Vault, segmentId: string, file?: { name: string; bytes: Uint8Array }): void {
  db.prepare('INSERT OR REPLACE INTO pictures VALUES (?, ?)').run(
    segmentId,
    file ? cleanPicture(file.name, file.bytes) : null,
  );
}
