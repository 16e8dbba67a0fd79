/** A recording in the bin is left out of everything and can come back. Only erasing it loses anything. */
import type { Vault } from '../project/vault.ts';

export function setBinned({ db }: Vault, id: string, binned: boolean): void {
  db.prepare('UPDATE recordings SET binned = ? WHERE id = ?').run(binned ? new Date().toISOString() : null, id);
}
