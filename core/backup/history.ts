/** Where and when the project has been backed up, and whether it is time to again. */
import type { Project } from '../project/project.ts';
import { column } from '../project/vault.ts';

const day = 86_400_000;

/** The latest to each folder, newest first. */
export function listBackups({ open }: Project): { folder: string; made: string }[] {
  const query = 'SELECT folder, max(made) AS made FROM backups WHERE made NOT NULL GROUP BY folder ORDER BY made DESC';
  return open.db.prepare<[], { folder: string; made: string }>(query).all();
}

/** A week after the last, or a day after the first recording, or as soon as a recording has moved or been erased. */
export function backupDue(project: Project): 'never' | 'old' | 'moved' | null {
  const { open } = project;
  const last = open.db
    .prepare<[], { made: string; handovers: number }>(
      'SELECT made, handovers FROM backups WHERE made NOT NULL ORDER BY made DESC',
    )
    .get();
  if (last && last.handovers < column<number>(open, 'SELECT count(*) FROM handovers')[0]!) return 'moved';
  if (last) return Date.now() - Date.parse(last.made) > 7 * day ? 'old' : null;
  const [first] = column<string | null>(open, 'SELECT min(imported) FROM recordings');
  const hasCircles = column(open, 'SELECT 1 FROM bars LIMIT 1').length > 0;
  return hasCircles || (first && Date.now() - Date.parse(first) > day) ? 'never' : null;
}
