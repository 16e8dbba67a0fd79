/** Two copies of Voicekeep, and two versions of it, on one project. */
import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { backUp } from '../../core/backup/backup.ts';
import { restore } from '../../core/backup/restore.ts';
import { exchange } from '../../core/exchange/exchange.ts';
import { checksumOfFile } from '../../core/project/checksum.ts';
import { lockForApp } from '../../core/project/locks.ts';
import { openProject, setContactLanguages } from '../../core/project/project.ts';
import { migrations } from '../../core/project/schema.ts';
import { Database } from '../../core/sqlite.ts';
import { startServer } from '../app/server.ts';
import { newFolder } from '../formats/elan-files.ts';
import { wav } from '../project/workspace.ts';
import { command, copyOf, onNewComputer, team } from './team.ts';

const { laptop, stick, put, open, contents, before } = await team();
const databaseOf = (folder: string) => join(folder, 'open-vault/vault.sqlite');
const makeNewer = (folder: string) =>
  new Database(databaseOf(folder)).exec(`PRAGMA user_version = ${migrations.length + 1}`).close();

test('a second app is turned away, and so is a newer project, while the first app goes on', async () => {
  const [folder, newer] = [onNewComputer(laptop), copyOf(laptop)];
  makeNewer(newer);
  writeFileSync(join(newer, 'voicekeep.json'), '{"languages": []}');
  const untouched = checksumOfFile(databaseOf(newer));
  await using first = await startServer({ project: folder });
  for (const args of [
    ['serve', folder],
    ['exchange', folder, copyOf(stick)],
  ])
    assert.match(command(...args).stderr, /^voicekeep: .*open in another Voicekeep.*\n$/);
  assert.match(command('list', newer).stderr, /^voicekeep: .*a newer Voicekeep made this.*\n$/);
  assert.equal((await (await first.request('PUT', 'project', { folder: newer })).json()).reason, 'newer');
  assert.equal(checksumOfFile(databaseOf(newer)), untouched);
  assert.equal(command('import', folder, put('new.wav', wav(9))).status, 0);
  assert.equal((await first.call('GET', 'recordings')).length, 2);
});

test('the format is not brought up to date under an older app that has the project open', () => {
  const folder = newFolder();
  mkdirSync(join(folder, 'open-vault'));
  writeFileSync(join(folder, 'voicekeep.json'), '{"id": "a", "language": "Blorp"}');
  new Database(databaseOf(folder)).exec(`${migrations[0]}; PRAGMA user_version = 1`).close();
  const untouched = checksumOfFile(databaseOf(folder));
  {
    using _ = lockForApp(folder);
    assert.throws(() => openProject(folder), { reason: 'inUse' });
  }
  assert.equal(checksumOfFile(databaseOf(folder)), untouched);
  using project = openProject(folder);
  assert.equal(project.vault.db.pragma('user_version', { simple: true }), migrations.length);
});

test('a stick or a backup from a newer version is refused as that, and left as it is', async () => {
  const [folder, to, backups] = [onNewComputer(laptop), copyOf(stick), newFolder()];
  const there = join(to, readdirSync(to)[0]!);
  makeNewer(there);
  using access = await open(folder);
  await assert.rejects(exchange(access, { stick: to }), { reason: 'newer' });
  const { backup } = await backUp(access, backups);
  writeFileSync(join(backup, 'backup.json'), '{"format": 2}');
  await assert.rejects(restore(backup, newFolder), { reason: 'newer' });
  assert.equal((await backUp(access, backups)).backup, `${backup} 2`);
  assert.deepEqual(await contents(folder), before);
});

test('a setting that this version does not know is kept', () => {
  const path = join(copyOf(laptop), 'voicekeep.json');
  const saved = () => JSON.parse(readFileSync(path, 'utf8'));
  writeFileSync(path, JSON.stringify({ ...saved(), later: 1 }));
  using project = openProject(join(path, '..'));
  setContactLanguages(project, ['fr']);
  assert.deepEqual([saved().later, saved().contact], [1, ['fr']]);
});
