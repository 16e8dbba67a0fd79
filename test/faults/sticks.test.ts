import assert from 'node:assert/strict';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { backUp } from '../../core/backup/backup.ts';
import { restore } from '../../core/backup/restore.ts';
import { Access } from '../../core/circles/access.ts';
import { readPeople } from '../../core/circles/people.ts';
import { exchange } from '../../core/exchange/exchange.ts';
import { edit, joined } from '../exchange/laptops.ts';
import { newFolder } from '../formats/elan-files.ts';
import { wav, workspace } from '../project/workspace.ts';
import { copyOf, credentials, onNewComputer, team } from './team.ts';

const { laptop, other, stick, story, open, contents, before, merged } = await team();

async function swap(folder: string, to: string) {
  using access = await open(folder);
  return await exchange(access, { stick: to, credentials });
}

function copies() {
  const to = copyOf(stick);
  return { folder: onNewComputer(laptop), to, within: (...path: string[]) => join(to, readdirSync(to)[0]!, ...path) };
}

function alter(path: string, was: string, now: string): void {
  const content = readFileSync(path, 'latin1');
  assert.ok(content.includes(was));
  writeFileSync(path, content.replaceAll(was, now), 'latin1');
}

const circleIn = (circles: string) => join(circles, readdirSync(circles)[0]!, '1/vault.sqlite');
const damages: Record<string, (within: (...path: string[]) => string) => void> = {
  'a changed letter in a text': (within) => alter(within('open-vault/vault.sqlite'), 'abba', 'abbc'),
  'a changed title': (within) => alter(within('open-vault/vault.sqlite'), 'story', 'stork'),
  'a changed identity': (within) => alter(within('people.json'), 'YWdl', 'YWdm'),
  'no list of people': (within) => rmSync(within('people.json')),
  'no database': (within) => rmSync(within('open-vault/vault.sqlite')),
  'unreadable settings': (within) => alter(within('voicekeep.json'), '{', '\0'),
  'an emptied circle': (within) => writeFileSync(circleIn(within('circles')), ''),
  'a broken database and no checksums'(within) {
    rmSync(within('checksums.json'));
    const path = within('open-vault/vault.sqlite');
    writeFileSync(path, readFileSync(path).fill(7, 8192, 40_000));
  },
};

for (const [name, damage] of Object.entries(damages)) {
  test(`a stick with ${name} is refused before it changes the laptop`, async () => {
    const { folder, to, within } = copies();
    damage(within);
    await assert.rejects(swap(folder, to), { reason: 'damagedStick' });
    assert.deepEqual([await contents(folder), readPeople(folder)], [before, readPeople(laptop)]);
  });
}

test('a lost list of people takes no passphrase from anyone, and comes back', async () => {
  const { folder, to, within } = copies();
  for (const name of ['people.json', 'checksums.json']) rmSync(within(name));
  await swap(folder, to);
  rmSync(join(folder, 'people.json'));
  using access = new Access(folder);
  await exchange(access, { stick: to });
  assert.deepEqual([readPeople(folder), readPeople(within())], [readPeople(laptop), readPeople(laptop)]);
});

for (const [name, damage] of Object.entries({ damaged: (path: string) => writeFileSync(path, wav(5)), lost: rmSync })) {
  test(`${name} sound on a stick replaces no original, holds up no text, and is mended`, async () => {
    const { folder, to, within } = copies();
    for (const file of readdirSync(within('open-vault/audio'))) damage(within('open-vault/audio', file));
    assert.match(`${(await swap(folder, to)).failures}`, /^[^,]*damaged or missing[^,]*$/);
    assert.deepEqual(await contents(folder), { ...before, story: merged.story });
    for (const own of [copyOf(other), folder]) assert.deepEqual((await swap(own, to)).failures, []);
    assert.deepEqual(await contents(folder), merged);
  });
}

test("work done on the stick itself is no damage, nor is another project's broken exchange", async () => {
  const { folder, to, within } = copies();
  {
    using direct = new Access(within());
    edit(direct, story, 0, { text: 'ebo' });
  }
  await swap(folder, to);
  assert.equal((await contents(folder)).story, 'ebo okka');
  alter(within('voicekeep.json'), '{', '\0');
  using space = workspace();
  assert.deepEqual((await exchange(space.access, { stick: to })).failures, []);
});

test('a backup outlives damage to its list of files, and one with no list left is not written over', async () => {
  const to = newFolder();
  using access = await open(onNewComputer(laptop));
  const { backup } = await backUp(access, to);
  alter(join(backup, 'backup.json'), '/audio/', '/audin/');
  assert.deepEqual(await contents((await restore(to, newFolder)).folder), before);
  writeFileSync(join(backup, 'backup.spare.json'), '');
  await assert.rejects(restore(to, newFolder), /this file is damaged/);
  assert.equal((await backUp(access, to)).backup, `${backup} 2`);
});

test('nobody joins from a damaged stick, and starting it afresh brings all the work', async () => {
  const { folder, to, within } = copies();
  damages['a changed title']!(within);
  await assert.rejects(joined(to), { reason: 'damagedStick' });
  rmSync(within(), { recursive: true });
  for (const own of [copyOf(other), folder]) await swap(own, to);
  assert.deepEqual(await contents(folder), merged);
});
