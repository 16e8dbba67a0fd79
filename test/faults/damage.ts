/** Sticks and backups with one damaged file. What comes from them must be right, or be refused. */
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { backUp } from '../../core/backup/backup.ts';
import { restore } from '../../core/backup/restore.ts';
import { readPeople } from '../../core/circles/people.ts';
import { exchange } from '../../core/exchange/exchange.ts';
import { Problem } from '../../core/problem.ts';
import { newFolder } from '../formats/elan-files.ts';
import type { Parser } from './parsers.ts';
import { copyOf, credentials, onNewComputer, team } from './team.ts';

function filesIn(folder: string) {
  const all = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.name.startsWith('.'))
    .map(({ parentPath, name }) => relative(folder, join(parentPath, name)));
  return Object.fromEntries(all.sort().map((path) => [path, readFileSync(join(folder, path))]));
}

export async function damagedSticks(): Promise<Parser> {
  const { laptop, stick, open, contents, before, merged } = await team();
  return {
    samples: filesIn(stick),
    inPlace: true,
    async read(name, bytes) {
      const [folder, to] = [onNewComputer(laptop), copyOf(stick)];
      writeFileSync(join(to, name), bytes);
      try {
        using access = await open(folder);
        const [failure] = (await exchange(access, { stick: to, credentials })).failures;
        if (failure) throw new Problem(failure);
        assert.deepEqual(await contents(folder), merged);
      } finally {
        const { story, song, ...rest } = await contents(folder);
        assert.ok([before.story, merged.story].includes(story!) && song === before.song);
        assert.ok(Object.keys(rest).every((title) => title === 'tale'));
        assert.deepEqual(readPeople(folder), readPeople(laptop));
        for (const own of [folder, to]) rmSync(dirname(own), { recursive: true });
      }
    },
  };
}

export async function damagedBackups(): Promise<Parser> {
  const { laptop, open, contents, before } = await team();
  using access = await open(laptop);
  const { backup } = await backUp(access, newFolder());
  return {
    samples: filesIn(backup),
    async read(name, bytes) {
      const from = onNewComputer(backup);
      writeFileSync(join(from, name), bytes);
      try {
        const { folder, failures } = await restore(from, () => join(dirname(from), 'restored'));
        if (failures[0]) throw new Problem(failures[0]);
        assert.deepEqual(await contents(folder), before);
      } catch (error) {
        assert.ok(name.startsWith('files'), `either list of files is enough: ${error}`);
        throw error;
      } finally {
        rmSync(dirname(from), { recursive: true });
      }
    },
  };
}
