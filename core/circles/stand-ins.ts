import { randomUUID } from 'node:crypto';
import { setBinned } from '../library/bin.ts';
import type { Project } from '../project/project.ts';
import { appendRevisions, readSegments } from '../project/segments.ts';

/** For each of the copy's segments, the original's, and the revision that the copy began with. */
export type Links = Record<string, [original: string, revision: string]>;

/** Once an original is open again, it takes over the work done on its stand-in, which goes to the bin. */
export function takeBackStandIns(project: Project): void {
  const { vault } = project;
  const due = vault.db.prepare<[], { original: string; copy: string; links: string }>(
    'SELECT recording_id AS original, copy_id AS copy, links FROM stand_ins JOIN recordings ON id = copy_id',
  );
  const latest = vault.db.prepare<[string], { revision: string; author: string }>(
    'SELECT revision_id AS revision, author FROM current_segments WHERE id = ?',
  );
  const takeBack = vault.db.transaction(() => {
    for (const { original, copy, links } of due.all()) {
      const linked = JSON.parse(links) as Links;
      const own = new Map(readSegments(vault, original).map((segment) => [segment.id, segment]));
      for (const segment of readSegments(vault, copy)) {
        const [id = randomUUID(), first] = linked[segment.id] ?? [];
        const { revision, author } = latest.get(segment.id)!;
        const earlier = own.get(id);
        if (revision === first || (segment.draft && !earlier?.draft)) continue;
        appendRevisions(
          project,
          original,
          [{ ...segment, id, comment: segment.comment || (earlier?.comment ?? '') }],
          author,
        );
      }
      setBinned(vault, copy, true);
      vault.db.prepare('DELETE FROM stand_ins WHERE copy_id = ?').run(copy);
    }
  });
  if (due.get()) takeBack.immediate();
}
