/** Which vaults know a speaker's name, and which may not. */
import type { Access } from '../circles/access.ts';
import { isOnHold } from '../circles/bars.ts';
import { Problem, Refusal } from '../problem.ts';
import type { Project } from '../project/project.ts';
import { column } from '../project/vault.ts';

export function namesIn(project: Project): string[] {
  const names = column(
    project.vault,
    `SELECT name FROM speakers
     UNION SELECT DISTINCT speaker FROM shown_recordings JOIN totals ON recording_id = id WHERE speaker NOT NULL
     UNION SELECT value FROM shown_recordings, json_each(speakers)`,
  );
  return project.circle ? names.filter((name) => !isOnHold(project, name)) : names;
}

/** Where what is said of a speaker is kept: the open vault if it knows them, or else each circle that does. */
export function homesOf(access: Access, name: string): Project[] {
  const knowing = access.all.filter((place) => namesIn(place).includes(name));
  if (!knowing.length) throw new Problem(`${name}: no speaker that you can see has this name`);
  return (knowing[0] === access.project ? [access.project] : knowing).map((place) => access.require(place, 'worker'));
}

export function refuseHeld(project: Project, names: (string | null | undefined)[]): void {
  if (project.circle || !names.some((name) => name && isOnHold(project, name))) return;
  throw new Refusal('held', 'this name is on hold, and cannot be used in the open');
}
