/** A browser gives files' contents and not their paths, so they wait in the project until they are imported. */
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { mkdir, open } from 'node:fs/promises';
import { dirname, join, sep } from 'node:path';
import { Problem } from '../problem.ts';
import type { Project } from '../project/project.ts';

const incoming = ({ folder }: Project) => join(folder, 'incoming');

export interface Upload {
  batch: string;
  /** Relative, with forward slashes. */
  name: string;
  offset: number;
  /** Milliseconds since 1970. It tells which of two versions of an ELAN file is the later. */
  modified: number;
}

/** Writes one piece of a file, and gives the batch's folder. */
export async function receive(project: Project, { batch, name, offset, modified }: Upload, bytes: Uint8Array) {
  const folder = join(incoming(project), batch);
  const path = join(folder, name);
  if (!path.startsWith(folder + sep)) throw new Problem(`${name}: this is not a file's name`);
  await mkdir(dirname(path), { recursive: true });
  await using file = await open(path, offset ? 'a' : 'w');
  if ((await file.stat()).size !== offset) throw new Problem(`${name}: part of it did not arrive. Bring it in again`);
  await file.writeFile(bytes);
  await file.utimes(new Date(), new Date(modified));
  return folder;
}

/** Removes the batches that `unwanted` picks, by their folders. */
export function clearIncoming(project: Project, unwanted: (folder: string) => boolean): void {
  const batches = existsSync(incoming(project)) ? readdirSync(incoming(project)) : [];
  for (const folder of batches.map((name) => join(incoming(project), name)).filter(unwanted)) {
    rmSync(folder, { recursive: true, force: true });
  }
}
