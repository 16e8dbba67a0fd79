/** The holds that a circle keeps, and the recordings that they hide. */
import { isBarred, isOnHold, nameBar, setBars } from '../circles/bars.ts';
import { speakersIn } from '../project/belongings.ts';
import type { Project } from '../project/project.ts';
import { column, type Vault } from '../project/vault.ts';
import type { Hold } from './holds.ts';

export const withVoiceOf = (vault: Vault, speaker: string) =>
  column(
    vault,
    `SELECT recording_id FROM revisions JOIN segments ON segments.id = segment_id WHERE speaker = @speaker
     UNION SELECT recordings.id FROM recordings, json_each(speakers) WHERE value = @speaker`,
    { speaker },
  );

export const listHolds = ({ db }: Vault) => db.prepare<[], Hold>('SELECT speaker, until, created FROM holds').all();

/** Every circle hides the recordings of those who are on hold, whichever circle the hold is kept in. */
export function markHeld(circle: Project, only?: string[]): void {
  const { vault } = circle;
  // The open vault's note of a hold is not protected, so the circle puts it back.
  const own = listHolds(vault).filter(({ speaker }) => !isOnHold(circle, speaker));
  setBars(
    circle,
    own.map(({ speaker }) => nameBar(circle, speaker)),
    true,
  );
  const mark = vault.db.prepare('UPDATE recordings SET held = ? WHERE id = ? AND held IS NULL');
  vault.db
    .transaction(() => {
      for (const bar of column(vault, 'SELECT DISTINCT held FROM recordings WHERE held NOT NULL')) {
        if (!isBarred(circle, bar)) vault.db.prepare('UPDATE recordings SET held = NULL WHERE held = ?').run(bar);
      }
      for (const name of speakersIn(vault, only ?? column(vault, 'SELECT id FROM shown_recordings'))) {
        for (const id of isOnHold(circle, name) ? withVoiceOf(vault, name) : []) mark.run(nameBar(circle, name), id);
      }
    })
    .immediate();
}
