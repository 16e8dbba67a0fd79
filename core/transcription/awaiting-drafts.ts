import type { Vault } from '../project/vault.ts';

/** The recordings that a new model should hear: those with drafts, and those with no segments, to `search` for speech. */
export function awaitingDrafts({ db }: Vault): { id: string; search: boolean }[] {
  return db
    .prepare<[], { id: string; search: number }>(
      `SELECT id, NOT EXISTS (SELECT 1 FROM segments WHERE recording_id = r.id) AS search FROM recordings r
       WHERE binned IS NULL AND (search OR EXISTS (SELECT 1 FROM summaries WHERE recording_id = r.id AND stage = 'draft'))
       ORDER BY rowid DESC`,
    )
    .all()
    .map(({ id, search }) => ({ id, search: !!search }));
}
