/** When a recording may be heard, and the notice for a speaker who has died. */
import { z } from 'zod';
import type { Access } from '../circles/access.ts';
import { homesOf } from '../library/speaker-homes.ts';
import { Refusal } from '../problem.ts';
import type { Project } from '../project/project.ts';
import { column, type Vault } from '../project/vault.ts';

const dayOfYear = z
  .string()
  .refine((day) => z.iso.date().safeParse(`2000-${day}`).success, 'give the month and day, as 11-30');

export const protocolSchema = z.object({
  notBefore: z.iso.date('give a date, as 2031-11-30').nullable(),
  /** Both days are in it. It may run over the new year. */
  season: z.object({ from: dayOfYear, to: dayOfYear }).nullable(),
});
export type Protocol = z.infer<typeof protocolSchema>;

export function setProtocol(access: Access, id: string, { notBefore, season }: Protocol): void {
  access
    .holding(id, 'keeper')
    .vault.db.prepare('UPDATE recordings SET not_before = ?, season_from = ?, season_to = ? WHERE id = ?')
    .run(notBefore, season?.from ?? null, season?.to ?? null, id);
}

export const isHearable = ({ vault }: Pick<Project, 'vault'>, id: string) =>
  column(vault, 'SELECT 1 FROM hearable_recordings WHERE id = ?', id).length > 0;

export const hearableIds = (vault: Vault) => new Set(column(vault, 'SELECT id FROM hearable_recordings'));

/** For its sound and its words alike. It binds keepers too, who can change the protocol. */
export function requireHearable(place: Project, id: string): Project {
  if (isHearable(place, id)) return place;
  throw new Refusal('closed', 'this recording may not be heard at this time');
}

/** Shown before their recordings are opened, and sent with every copy. Empty text takes it away. */
export function setNotice(access: Access, speaker: string, text: string): void {
  for (const place of homesOf(access, speaker)) access.require(place, 'keeper');
  for (const { vault } of access.all) vault.db.prepare('DELETE FROM notices WHERE speaker = ?').run(speaker);
  for (const { vault } of text.trim() ? homesOf(access, speaker) : []) {
    vault.db.prepare('INSERT INTO notices VALUES (?, ?)').run(speaker, text.trim());
  }
}

export function noticesIn(places: Pick<Project, 'vault'>[]): Map<string, string> {
  const query = 'SELECT speaker, text FROM notices';
  return new Map(places.toReversed().flatMap(({ vault }) => vault.db.prepare<[], [string, string]>(query).raw().all()));
}
