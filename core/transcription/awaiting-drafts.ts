import type { Vault } from '../project/vault.ts';

/** The recordings that a new model should hear: those with drafts, and those with no segments, to `search` for speech. */
export function awaitingDrafts({ db }: Vault): { id: string; search: boolean }[] {
  return db
    .prepare<[], { id: string; search: number }>(
      `SELECT id, NOT EXISTS (SELECT 1 FROM segments WHERE recording_id = r.id) AS search FROM shown_recordings r
       WHERE binned IS NULL AND (search OR EXISTS (SELECT 1 FROM totals WHERE recording_id = r.id AND stage = 'draft'))
       ORDER BY n DESC`,
    )
    .all()
    .map(({ id, search }) => ({ id, search: !!search }));
}
