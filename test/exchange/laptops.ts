/** Laptops that share a project, and the stick that they pass around. */
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { Access } from '../../core/circles/access.ts';
import { applyEdit, type Change } from '../../core/editing/edits.ts';
import { exchange } from '../../core/exchange/exchange.ts';
import { joinProject } from '../../core/exchange/stick.ts';
import { wholeLibrary } from '../../core/library/library.ts';
import { readSegments } from '../../core/project/segments.ts';
import { newFolder } from '../formats/elan-files.ts';

export async function joined(stick: string, credentials?: { name: string; passphrase: string }): Promise<Access> {
  const access = new Access(joinProject(stick, () => join(newFolder(), 'project')));
  await exchange(access, { stick, credentials });
  return access;
}

export const segmentsOf = (access: Access, id: string) =>
  readSegments(access.holding(id).vault, id).filter(({ deleted }) => !deleted);
export const textsOf = (access: Access, id: string) => segmentsOf(access, id).map(({ text }) => text);

export function edit(access: Access, id: string, line: number, change: Omit<Change, 'id'>, author = 'Someone'): void {
  const segments = readSegments(access.holding(id).vault, id);
  applyEdit(access.holding(id), id, { id: randomUUID(), changes: [{ id: segments[line]!.id, ...change }] }, author);
}

export const titlesOf = (access: Access) =>
  wholeLibrary(access)
    .flatMap(({ title, circle, binned }) => (binned ? [] : [circle?.name, title].filter(Boolean).join('/')))
    .sort();
