/** A hold on someone who has died. Their name, picture and recordings move into a circle, where nobody is shown them. */

import { z } from 'zod';
import type { Access, Circle } from '../circles/access.ts';
import { isOnHold, nameBar } from '../circles/bars.ts';
import { type Copies, release, restrict } from '../circles/restrict.ts';
import { speakerName } from '../library/details.ts';
import { homesOf } from '../library/speaker-homes.ts';
import { Problem } from '../problem.ts';
import { speakersIn } from '../project/belongings.ts';
import { column, type Vault } from '../project/vault.ts';
import { listHolds, withVoiceOf } from './held-recordings.ts';
import { mentionOf, type Passage, putWritingBack, takeWriting, withName } from './held-writing.ts';

export const holdSchema = z.object({
  speaker: speakerName,
  until: z.iso.date('give a date, as 2031-11-30').nullable(),
  /** Also the recordings that have the name in their details or text, and the written sentences and meanings that do. */
  mentions: z.boolean(),
});

export interface Hold {
  speaker: string;
  /** When keepers are reminded to lift it. It never lifts by itself. */
  until: string | null;
  created: string;
}

/** The recordings with their voice, and the others whose details, text or history have the name as a word. */
export function touchedByHold(vault: Vault, speaker: string) {
  const voice = withVoiceOf(vault, speaker);
  const texts = vault.db.prepare<[], [string, string]>(
    `SELECT id, concat_ws(' ', title, notes, place, source_path) FROM recordings UNION ALL
     SELECT recording_id, concat_ws(' ', text, translations, comment) FROM revisions JOIN segments ON segments.id = segment_id`,
  );
  const [mentions, hasName] = [new Set<string>(), mentionOf(speaker)];
  for (const [id, text] of texts.raw().iterate()) {
    if (hasName(text)) mentions.add(id);
  }
  return { voice, mentions: [...mentions.difference(new Set(voice))] };
}

/** Nobody else may be at work. */
export async function placeHold(
  access: Access,
  { speaker, until, mentions }: z.infer<typeof holdSchema>,
  to: Circle,
): Promise<Copies> {
  const open = access.require(access.project, 'keeper');
  access.require(to, 'keeper');
  homesOf(access, speaker);
  const touched = touchedByHold(open.vault, speaker);
  const ids = [...touched.voice, ...(mentions ? touched.mentions : [])];
  const bar = nameBar(open, speaker);
  const before = () => {
    const { db } = open.vault;
    db.prepare('INSERT INTO holds VALUES (?, ?, ?, ?, ?)').run(
      speaker,
      until,
      JSON.stringify(ids),
      new Date().toISOString(),
      JSON.stringify(mentions ? takeWriting(open.vault, speaker) : []),
    );
    for (const id of ids) db.prepare('UPDATE recordings SET held = ? WHERE id = ?').run(bar, id);
    db.prepare('DELETE FROM renames WHERE name = ?').run(speaker);
    db.exec('DELETE FROM jobs WHERE outcome NOT NULL');
  };
  return restrict(access, open, ids, to, { persons: [speaker], barred: [bar], before });
}

/** What the hold took from the open vault goes back, unless another hold is on it. Nobody else may be at work. */
export async function liftHold(access: Access, speaker: string): Promise<void> {
  const circle = access.circles.find(({ vault }) => listHolds(vault).some((hold) => hold.speaker === speaker));
  if (!circle) throw new Problem(`${speaker}: no circle that you have open has a hold on this name`);
  const { vault } = access.require(circle, 'keeper');
  const taken = column(
    vault,
    `SELECT r.id FROM holds, json_each(holds.recordings) JOIN recordings r ON r.id = value WHERE speaker = ?`,
    speaker,
  );
  const otherHold = (id: string) => speakersIn(vault, [id]).find((name) => name !== speaker && isOnHold(circle, name));
  for (const id of taken) {
    const pass = vault.db.prepare("UPDATE holds SET recordings = json_insert(recordings, '$[#]', ?) WHERE speaker = ?");
    pass.run(id, otherHold(id) ?? null);
  }
  const freed = [...new Set(taken)].filter((id) => !otherHold(id));
  await release(access, circle, freed, [speaker], () => putWritingBack(circle.open, handOnWriting(vault, speaker)));
}

/** Gives a hold's writing to the circle's other holds whose names it has, and returns the rest. */
function handOnWriting(vault: Vault, speaker: string): Passage[] {
  const writingOf = (name: string): Passage[] =>
    JSON.parse(column(vault, 'SELECT writing FROM holds WHERE speaker = ?', name)[0]!);
  let left = new Set(writingOf(speaker));
  for (const { speaker: other } of listHolds(vault).filter((hold) => hold.speaker !== speaker)) {
    const theirs = withName([...left], other);
    const all = JSON.stringify([...writingOf(other), ...theirs]);
    vault.db.prepare('UPDATE holds SET writing = ? WHERE speaker = ?').run(all, other);
    left = left.difference(new Set(theirs));
  }
  return [...left];
}
