/** A recording in the bin is left out of everything and can come back. Only erasing it loses anything. */
import { LearningCache } from '../learning/cache.ts';
import { listModels } from '../learning/models.ts';
import { forgetSound } from '../listening/sound-cache.ts';
import { getRecording } from '../project/recordings.ts';
import { getSetting, setSetting, type Vault } from '../project/vault.ts';

export function setBinned({ db }: Vault, id: string, binned: boolean): void {
  db.prepare('UPDATE recordings SET binned = ? WHERE id = ?').run(binned ? new Date().toISOString() : null, id);
}

/** A model holds the sentences that it learned, so these go when the recording is erased. */
export function modelsMadeFrom({ db }: Vault, id: string): string[] {
  const query = `SELECT DISTINCT model_id FROM segments JOIN model_segments ON segment_id = id
    WHERE recording_id = ? AND NOT held_back`;
  return db.prepare<[string], string>(query).pluck().all(id);
}

/** Erases a recording with all that was made from it, unless it has left the bin. */
export function erase(vault: Vault, id: string): void {
  const { db } = vault;
  // The files go inside the transaction: after a kill the rows are still there, and erasing is done again.
  db.transaction(() => {
    if (!db.prepare('SELECT 1 FROM recordings WHERE id = ? AND binned NOT NULL').get(id)) return;
    const recording = getRecording(vault, id);
    using cache = new LearningCache(vault);
    cache.forget(recording.sha256);
    forgetSound(vault, recording);

    const files = db.prepare<[string], string>(
      'SELECT file FROM elan_versions WHERE recording_id = ? AND file NOT NULL',
    );
    const unwanted = [recording.file, ...files.pluck().all(id)];
    const retired = new Set(modelsMadeFrom(vault, id));
    const models = listModels(vault);
    for (const model of models.filter((own) => retired.has(own.id))) {
      unwanted.push(model.file);
      db.prepare('DELETE FROM models WHERE id = ?').run(model.id);
    }
    if (retired.has(getSetting(vault, 'current_model') ?? '')) {
      setSetting(vault, 'current_model', models.findLast((own) => !retired.has(own.id))?.id ?? null);
    }
    for (const table of ['model_segments', 'revisions']) {
      db.prepare(`DELETE FROM ${table} WHERE segment_id IN (SELECT id FROM segments WHERE recording_id = ?)`).run(id);
    }
    for (const table of ['summaries', 'segments', 'elan_versions']) {
      db.prepare(`DELETE FROM ${table} WHERE recording_id = ?`).run(id);
    }
    db.prepare('DELETE FROM recordings WHERE id = ?').run(id);
    const isShared = db.prepare(
      'SELECT 1 FROM elan_versions WHERE file = @file UNION SELECT 1 FROM models WHERE file = @file',
    );
    for (const file of unwanted) if (!isShared.get({ file })) vault.remove(file);
  }).immediate();
}
