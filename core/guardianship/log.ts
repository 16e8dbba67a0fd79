/**
 * Each vault's log of what left it and what its keepers decided. Every entry is chained to the one before by a digest.
 * Which recording a copy was of is kept apart, and goes wherever the recording goes; the entry holds only its digest.
 */
import { hash, randomBytes } from 'node:crypto';
import { resolve } from 'node:path';
import type { Role } from '../circles/roles.ts';
import type { Project } from '../project/project.ts';
import { readRemembered, remember } from '../project/remembered.ts';
import { among, column, getSetting, setSetting, type Vault } from '../project/vault.ts';
import type { Purpose } from './uses.ts';

export interface Entry {
  kind:
    | 'export'
    | 'sealed'
    | 'granted'
    | 'revoked'
    | 'terms'
    | 'member'
    | 'removed'
    | 'rekeyed'
    | 'recovered'
    | 'restricted'
    | 'released';
  at: string;
  by: string;
  to?: string;
  purpose?: Purpose;
  role?: Role;
  count?: number;
  /** Digests of rows of `exports`. */
  items?: string[];
}

export interface Exported {
  at: string;
  by: string;
  to: string;
  purpose: Purpose;
  title: string;
  /** A file format, or `model`. */
  form: string;
  path: string;
}

const digest = (text: string) => hash('sha256', text);

function lastLink({ db }: Vault) {
  return (
    db.prepare<[], { n: number; chain: string }>('SELECT n, chain FROM log ORDER BY n DESC').get() ?? {
      n: 0,
      chain: '',
    }
  );
}

export function appendLog({ vault }: Project, entry: Omit<Entry, 'at'>): void {
  const text = JSON.stringify({ ...entry, at: new Date().toISOString() });
  vault.db
    .transaction(() => {
      const { n, chain } = lastLink(vault);
      vault.db.prepare('INSERT INTO log VALUES (?, ?, ?)').run(n + 1, text, digest(chain + text));
    })
    .immediate();
}

export function logExport(
  project: Project,
  about: Pick<Exported, 'by' | 'to' | 'purpose'>,
  copies: (Pick<Exported, 'title' | 'form' | 'path'> & { recordingId: string })[],
): void {
  const { db } = project.vault;
  db.transaction(() => {
    const items = copies.map(({ recordingId, ...copy }) => {
      const detail = JSON.stringify({
        ...about,
        ...copy,
        at: new Date().toISOString(),
        salt: randomBytes(16).toString('hex'),
      });
      db.prepare('INSERT INTO exports VALUES (?, ?, ?)').run(digest(detail), recordingId, detail);
      return digest(detail);
    });
    appendLog(project, { kind: 'export', ...about, items });
  }).immediate();
  witnessLog(project);
}

export function exportsOf(vault: Vault, recordings: string[]): Exported[] {
  const query = `SELECT json_remove(detail, '$.salt') FROM exports WHERE recording_id IN ${among} ORDER BY rowid`;
  return column(vault, query, JSON.stringify(recordings)).map((detail) => JSON.parse(detail));
}

/** Says that these recordings' details have left by right. It reads the same whether they were moved or erased. */
export function sealExports(project: Project, recordings: string[]): void {
  const query = `SELECT digest FROM exports WHERE recording_id IN ${among}`;
  const items = column(project.vault, query, JSON.stringify(recordings));
  if (items.length) appendLog(project, { kind: 'sealed', by: '', items });
}

const reaches = (vault: Vault, end: string | null | undefined) =>
  !end || column(vault, "SELECT 1 FROM log WHERE n || ' ' || chain = ?", end).length > 0;

const seenHere = ({ settings, folder }: Project) => readRemembered(settings.id).logs[resolve(folder)];

/**
 * Anyone could write the open vault's log afresh, digests and all. So its end is noted where they cannot reach: in each
 * circle, and on this computer. A note is replaced only by a log that goes on from it.
 */
export function witnessLog(project: Project, { afresh = false } = {}): void {
  const { vault, open, settings, folder } = project;
  const { n, chain } = lastLink(open);
  const end = n ? `${n} ${chain}` : '';
  if (project.circle && reaches(open, getSetting(vault, 'seen_log'))) setSetting(vault, 'seen_log', end);
  if (end !== (seenHere(project) ?? '') && (afresh || reaches(open, seenHere(project)))) {
    remember(settings.id, { logs: { ...readRemembered(settings.id).logs, [resolve(folder)]: end } });
  }
}

/** Newest first. `witnesses` are the circles that are open. */
export function readLog(project: Project, witnesses: Project[]) {
  const { vault } = project;
  const rows = vault.db.prepare<[], { entry: string; chain: string }>('SELECT entry, chain FROM log ORDER BY n').all();
  const details = new Map(
    vault.db
      .prepare<[], { digest: string; detail: string; shown: number }>(
        'SELECT digest, detail, recording_id IN (SELECT id FROM shown_recordings) AS shown FROM exports',
      )
      .all()
      .map((row) => [row.digest, row]),
  );
  const ends = project.circle ? [] : [seenHere(project), ...witnesses.map((own) => getSetting(own.vault, 'seen_log'))];
  const sound = rows.filter(({ entry, chain }, i) => chain === digest((rows[i - 1]?.chain ?? '') + entry));
  const entries = sound.map(({ entry }) => JSON.parse(entry) as Entry);
  const sealed = new Set(entries.flatMap(({ kind, items = [] }) => (kind === 'sealed' ? items : [])));
  const isTrue = (item: string) => digest(details.get(item)?.detail ?? '') === item;
  const titleOf = (item: string) =>
    isTrue(item) && details.get(item)!.shown ? (JSON.parse(details.get(item)!.detail) as Exported).title : null;
  return {
    intact:
      sound.length === rows.length &&
      ends.every((end) => reaches(vault, end)) &&
      entries.every(({ items = [] }) =>
        items.every((item) => isTrue(item) || (sealed.has(item) && !details.has(item))),
      ),
    entries: entries
      .filter(({ kind }) => kind !== 'sealed')
      .map(({ items = [], ...entry }) => ({ ...entry, titles: items.map(titleOf) }))
      .reverse(),
  };
}
