/** The project's guardians, the terms that go with every copy, and the permissions that keepers have granted. */
import { randomUUID } from 'node:crypto';
import { basename, extname } from 'node:path';
import { z } from 'zod';
import type { Access } from '../circles/access.ts';
import { sameName } from '../circles/people.ts';
import { Problem } from '../problem.ts';
import { column, getSetting, setSetting, type Vault } from '../project/vault.ts';
import { readLabels } from './labels.ts';
import { appendLog, type Entry, witnessLog } from './log.ts';

export const termsSchema = z.object({
  /** Who they are, and how to ask them. */
  guardians: z.string().trim().max(10_000),
  /** The community's own words. Empty for the default terms. */
  text: z.string().trim().max(100_000),
});
export type Terms = z.infer<typeof termsSchema>;

export interface Attachment {
  name: string;
  text: string;
  type: string | null;
  content: Buffer | null;
}

const licenceTypes = ['.pdf', '.txt', '.md', '.odt', '.docx', '.rtf'];
export const mostAttachmentBytes = 20e6;

export const readTerms = (open: Vault): Terms => JSON.parse(getSetting(open, 'terms') ?? '{"guardians":"","text":""}');

export function attachments({ db }: Vault, kind: 'licence' | 'label'): Attachment[] {
  const query = 'SELECT name, text, type, content FROM attachments WHERE kind = ? ORDER BY name';
  return db.prepare<[string], Attachment>(query).all(kind);
}

function asKeeper(access: Access, entry: Pick<Entry, 'kind' | 'to'>, change: (open: Vault) => void): void {
  const project = access.require(access.project, 'keeper');
  project.vault.db
    .transaction(() => {
      change(project.vault);
      appendLog(project, { ...entry, by: access.name });
    })
    .immediate();
  witnessLog(project);
}

export function setTerms(access: Access, terms: Partial<Terms>): void {
  asKeeper(access, { kind: 'terms' }, (open) =>
    setSetting(open, 'terms', JSON.stringify({ ...readTerms(open), ...terms })),
  );
}

/** Replaces the licence or the labels with a file's, or without a file takes them away. */
export function attach(access: Access, kind: 'licence' | 'label', file?: { name: string; bytes: Buffer }): void {
  if (file && !(file.bytes.length && file.bytes.length <= mostAttachmentBytes)) {
    throw new Problem(`${file.name}: this file is empty, or over ${mostAttachmentBytes / 1e6} MB`);
  }
  if (file && kind === 'licence' && !licenceTypes.includes(extname(file.name).toLowerCase())) {
    throw new Problem(`${file.name}: a licence must be one of ${licenceTypes.join(' ')}`);
  }
  const licence = file ? [{ name: basename(file.name), text: '', type: null, content: file.bytes }] : [];
  const added = file && kind === 'label' ? readLabels(file.name, file.bytes) : licence;
  asKeeper(access, { kind: 'terms' }, ({ db }) => {
    db.prepare('DELETE FROM attachments WHERE kind = ?').run(kind);
    const add = db.prepare('INSERT INTO attachments VALUES (@kind, @name, @text, @type, @content)');
    for (const own of added) add.run({ kind, ...own });
  });
}

export const grantSchema = z.object({
  recipient: z.string().trim().min(1).max(500),
  /** In the keepers' words. */
  purpose: z.string().trim().min(1).max(10_000),
  commercial: z.boolean(),
  /** The last day. */
  until: z.iso.date('give a date, as 2031-11-30').nullable(),
});
export type Grant = z.infer<typeof grantSchema>;
export type Permission = Grant & { id: string; author: string; created: string; inForce: boolean };

export function listPermissions({ db }: Vault): Permission[] {
  return db
    .prepare<[], Permission>(
      `SELECT id, recipient, purpose, commercial, until, author, created,
         revoked IS NULL AND coalesce(until >= date('now', 'localtime'), 1) AS inForce
       FROM permissions ORDER BY rowid DESC`,
    )
    .all()
    .map((row) => ({ ...row, commercial: !!row.commercial, inForce: !!row.inForce }));
}

export const permissionsOf = (open: Vault, recipient: string) =>
  listPermissions(open).filter((own) => own.inForce && sameName(own.recipient, recipient));

export function grant(access: Access, { recipient, purpose, commercial, until }: Grant): void {
  asKeeper(access, { kind: 'granted', to: recipient }, ({ db }) => {
    const add = db.prepare('INSERT INTO permissions VALUES (?, ?, ?, ?, ?, ?, ?, NULL)');
    add.run(randomUUID(), recipient, purpose, +commercial, until, access.name, new Date().toISOString());
  });
}

export function revoke(access: Access, id: string): void {
  const [to] = column(access.project.vault, 'SELECT recipient FROM permissions WHERE id = ?', id);
  if (to === undefined) throw new Problem('there is no such permission');
  asKeeper(access, { kind: 'revoked', to }, ({ db }) => {
    db.prepare('UPDATE permissions SET revoked = ? WHERE id = ?').run(new Date().toISOString(), id);
  });
}
