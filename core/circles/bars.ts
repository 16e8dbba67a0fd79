/**
 * What may not come into the open vault: files that have been restricted, and names that are on hold. Each is known
 * by a digest, which tells nothing to someone who does not already have the file or the name.
 */
import { hash } from 'node:crypto';
import { Refusal } from '../problem.ts';
import type { Project } from '../project/project.ts';
import { readRemembered, remember } from '../project/remembered.ts';
import { column } from '../project/vault.ts';

type Of = { settings: { id: string } };

export const fileBar = ({ settings }: Of, sha256: string) => hash('sha256', `${settings.id} file ${sha256}`);
export const nameBar = ({ settings }: Of, name: string) =>
  hash('sha256', `${settings.id} name ${name.trim().normalize().toLowerCase()}`);

export const isBarred = ({ open }: Project, bar: string) =>
  column(open, 'SELECT 1 FROM bars WHERE digest = ?', bar).length > 0;

export const isOnHold = (project: Project, name: string) => isBarred(project, nameBar(project, name));

export function setBars({ open }: Project, bars: string[], barred: boolean): void {
  const change = open.db.prepare(
    barred ? 'INSERT OR IGNORE INTO bars VALUES (?)' : 'DELETE FROM bars WHERE digest = ?',
  );
  for (const bar of bars) change.run(bar);
}

/** So that this computer can tell a backup that is older than a restriction, even once the project is lost. */
export function rememberBars(project: Project, lifted: string[]): void {
  const known = new Set(readRemembered(project.settings.id).bars);
  const bars = known.difference(new Set(lifted)).union(new Set(column(project.open, 'SELECT digest FROM bars')));
  if (bars.symmetricDifference(known).size) remember(project.settings.id, { bars: [...bars] });
}

export function barIfRestricted(project: Project, sha256: string): void {
  if (project.circle) setBars(project, [fileBar(project, sha256)], true);
}

export function refuseBarred(project: Project, path: string, sha256: string): void {
  if (project.circle || !isBarred(project, fileBar(project, sha256))) return;
  throw new Refusal('restricted', `${path}: this has been restricted, and can be brought only into a circle`);
}
