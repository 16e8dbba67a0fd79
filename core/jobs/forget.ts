import { among, column, type Vault } from '../project/vault.ts';
import type { JobTask } from './queue.ts';

/** Takes recordings out of a vault's jobs. Jobs that have ended go altogether, since their reports may name them. */
export function forgetInJobs(vault: Vault, recordings: string[]): void {
  if (!recordings.length) return;
  const { db } = vault;
  const list = JSON.stringify(recordings);
  const gone = new Set([
    ...recordings,
    ...column(vault, `SELECT source_path FROM recordings WHERE id IN ${among}`, list),
    ...column(vault, `SELECT path FROM elan_versions WHERE recording_id IN ${among}`, list),
  ]);
  db.exec('DELETE FROM jobs WHERE outcome NOT NULL');
  const without = (key: string, value: unknown) => {
    if (gone.has(key)) return undefined;
    return Array.isArray(value) ? value.filter((own) => !gone.has(own?.id ?? own)) : value;
  };
  for (const { id, task } of db.prepare<[], { id: string; task: string }>('SELECT id, task FROM jobs').all()) {
    const left = JSON.parse(task, without) as JobTask;
    const isEmpty = 'id' in left ? gone.has(left.id) : 'paths' in left && !left.paths.length;
    if (isEmpty) db.prepare('DELETE FROM jobs WHERE id = ?').run(id);
    else db.prepare('UPDATE jobs SET task = ? WHERE id = ?').run(JSON.stringify(left), id);
  }
}
