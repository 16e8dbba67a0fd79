/** A segment that was changed on two laptops has two last revisions. Both are kept until a person chooses. */
import { isDeepStrictEqual } from 'node:util';
import { Problem } from '../problem.ts';
import { oncePerDatabase } from '../project/prepared.ts';
import type { Project } from '../project/project.ts';
import { appendRevisions, fromRow, type Revision, revisionColumns } from '../project/segments.ts';
import { column, type Vault } from '../project/vault.ts';

export type Ending = Revision & { revisionId: string; author: string; created: string };

const isEnding = `NOT EXISTS (SELECT 1 FROM revisions child WHERE child.parent_id = revisions.id)
  AND revisions.id NOT IN (SELECT revision_id FROM passed_over)`;
const byMachine = "(author GLOB 'Voicekeep (*' AND (draft OR deleted))";

/** Gives a segment's last revisions. The first is the current one, on every laptop. */
export const endingsReader = oncePerDatabase((db) => {
  const query = db.prepare(
    `SELECT segment_id AS id, id AS revisionId, author, created, ${revisionColumns}, ${byMachine} AS byMachine FROM revisions
     WHERE segment_id = ? AND ${isEnding} ORDER BY byMachine, deleted, draft OR text = '', created DESC, revisions.id`,
  );
  return (id: string) => query.all(id).map(fromRow<Ending & { byMachine: number }>);
});

const said = ({ revisionId, author, created, ...rest }: Ending) => rest;

/** The segments where people's changes differ. */
export function rivalsIn(vault: Vault) {
  const read = endingsReader(vault);
  const forked = vault.db.prepare<[], { id: string; recordingId: string; title: string }>(
    `SELECT segments.id, recording_id AS recordingId, title FROM segments JOIN hearable_recordings r ON r.id = recording_id
     WHERE binned IS NULL AND segments.id IN
       (SELECT segment_id FROM revisions WHERE parent_id NOT NULL GROUP BY parent_id HAVING count(*) > 1) ORDER BY title, segments.id`,
  );
  return forked.all().flatMap((segment) => {
    const all = read(segment.id).filter((own) => !own.byMachine);
    const versions = all.filter(
      (own, i) => !all.slice(0, i).some((other) => isDeepStrictEqual(said(own), said(other))),
    );
    return versions.length > 1 ? { ...segment, versions } : [];
  });
}

/** The others stay in the segment's history. */
export function chooseVersion(project: Project, revisionId: string, author: string): string {
  const { vault } = project;
  const choose = vault.db.transaction(() => {
    const [id = ''] = column(vault, 'SELECT segment_id FROM revisions WHERE id = ?', revisionId);
    const endings = endingsReader(vault)(id);
    const chosen = endings.find((own) => own.revisionId === revisionId);
    const [recordingId] = column(
      vault,
      'SELECT recording_id FROM segments JOIN hearable_recordings r ON r.id = recording_id WHERE segments.id = ?',
      id,
    );
    if (!chosen || !recordingId) throw new Problem('this version is not one that is waiting to be chosen');
    for (const own of endings) vault.db.prepare('INSERT INTO passed_over VALUES (?, ?)').run(own.revisionId, id);
    appendRevisions(project, recordingId, [chosen], author);
    return recordingId;
  });
  return choose.immediate();
}
