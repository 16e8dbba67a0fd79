/** A project with work in the open vault and in a circle, and the stick that another laptop has added to. */
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { checkProject } from '../../core/backup/check.ts';
import { Access } from '../../core/circles/access.ts';
import { admit } from '../../core/circles/settle.ts';
import { exchange } from '../../core/exchange/exchange.ts';
import { importPaths } from '../../core/import/import.ts';
import { wholeLibrary } from '../../core/library/library.ts';
import { guarded, passphrase } from '../circles/guarded.ts';
import { edit, joined, textsOf } from '../exchange/laptops.ts';
import { newFolder } from '../formats/elan-files.ts';
import { wav } from '../project/workspace.ts';

export const credentials = { name: 'Kay', passphrase };

export function copyOf(folder: string, to = join(newFolder(), 'copy')): string {
  cpSync(folder, to, { recursive: true });
  return to;
}

/** On a computer that remembers nothing of other copies. */
export function onNewComputer(folder: string, to?: string): string {
  process.env.VOICEKEEP_HOME = newFolder();
  return copyOf(folder, to);
}

export async function team() {
  using space = await guarded();
  const [stick, { keeper }] = [newFolder(), space];
  const story = await space.story('story', 'Ann', ['aba', 'oka']);
  const song = await space.story('song', 'Ben', ['obé'], space.circle());
  await exchange(space.access, { stick, credentials });
  using other = await joined(stick, credentials);
  edit(other, story, 0, { text: 'abba' });
  await Array.fromAsync(importPaths(other.project, [space.put('tale.wav', wav(7, 5))]));
  await exchange(other, { stick, credentials });
  edit(space.access, story, 1, { text: 'okka' });

  async function open(folder: string): Promise<Access> {
    using opening = new DisposableStack();
    const access = opening.use(new Access(folder));
    await admit(access, keeper);
    opening.move();
    return access;
  }

  /** Each recording's texts, by its title, once every file and database has been found sound. */
  async function contents(folder: string): Promise<Record<string, string>> {
    using access = await open(folder);
    assert.deepEqual(checkProject(access).failures, []);
    return Object.fromEntries(wholeLibrary(access).map(({ id, title }) => [title, textsOf(access, id).join(' ')]));
  }

  return {
    ...{
      laptop: space.project.folder,
      other: other.project.folder,
      stick,
      story,
      song,
      put: space.put,
      open,
      contents,
    },
    before: { story: 'aba okka', song: 'obé' },
    merged: { story: 'abba okka', song: 'obé', tale: '' },
  };
}

export function command(...args: string[]) {
  const env = { ...process.env, VOICEKEEP_PASSPHRASE: credentials.passphrase };
  const script = join(import.meta.dirname, '../../cli/voicekeep.js');
  const { status, stderr } = spawnSync(process.execPath, [script, ...args], { env, encoding: 'utf8' });
  return { status, stderr };
}
