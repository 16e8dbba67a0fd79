import assert from 'node:assert/strict';
import { cpSync, existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { backUp } from '../../core/backup/backup.ts';
import { checkBackup, checkProject } from '../../core/backup/check.ts';
import { backupDue } from '../../core/backup/history.ts';
import { copyPath, readManifest } from '../../core/backup/manifest.ts';
import { projectFiles } from '../../core/backup/project-files.ts';
import { mend, restore } from '../../core/backup/restore.ts';
import { Access } from '../../core/circles/access.ts';
import { rekey } from '../../core/circles/rekey.ts';
import { restrict } from '../../core/circles/restrict.ts';
import { wholeLibrary } from '../../core/library/library.ts';
import { newFolder } from '../formats/elan-files.ts';
import { wav } from '../project/workspace.ts';
import { guarded, keepModel, passphrase, signedIn, traces } from './guarded.ts';

const rot = (path: string) => writeFileSync(path, readFileSync(path).fill(7, 500, 508));
const titles = (access: Access) =>
  wholeLibrary(access)
    .map(({ title }) => title)
    .sort();
const newPlace = () => join(newFolder(), 'restored');

async function backedUp() {
  const space = await guarded();
  const ids = [await space.story('lullaby', 'Ann', ['SECRET']), await space.story('story', 'Ben', ['oka'])];
  await space.story('chant', 'Ann', ['obé'], space.circle());
  keepModel(space.project);
  space.lock();
  const stick = newFolder();
  const again = (thorough = false) => backUp(space.access, stick, { thorough });
  const audio = projectFiles(space.project.folder).filter((path) => path.includes('/audio/'));
  return { ...space, ids, stick, again, audio, ...(await again()) };
}

test('a locked project is backed up, only changes are copied next time, and it opens on another computer', async (t) => {
  using space = await backedUp();
  assert.deepEqual([space.failures, traces([space.stick], ['chant.wav', wav(3).subarray(44, 144)])], [[], []]);
  assert.ok(space.copiedBytes - (await space.again()).copiedBytes > 3 * wav().length);
  assert.equal(backupDue(space.project), null);

  const home = process.env.VOICEKEEP_HOME;
  t.after(() => Object.assign(process.env, { VOICEKEEP_HOME: home }));
  process.env.VOICEKEEP_HOME = newFolder();
  const { folder } = await restore(space.stick, newPlace);
  using there = await signedIn(folder, 'Kay', passphrase);
  assert.deepEqual([titles(there), checkProject(there).failures], [['chant', 'lullaby', 'story'], []]);
  assert.equal((await backUp(there, space.stick)).backup, space.backup);
  assert.equal((await space.again()).backup, `${space.backup} 2`, "one laptop does not write over another's backup");
  t.mock.timers.enable({ apis: ['Date'], now: Date.now() + 8 * 86_400_000 });
  assert.equal(backupDue(space.project), 'old');
});

test('the next backup purges a restricted recording, and an older one does not bring it back', async () => {
  using space = await backedUp();
  const old = join(newFolder(), 'old');
  cpSync(space.backup, old, { recursive: true });
  await space.unlock();
  await restrict(space.access, space.project, [space.ids[0]!], space.circle());
  await rekey(space.access, space.circle(), {});
  space.lock();
  assert.equal(backupDue(space.project), 'moved');
  const needles = ['SECRET', 'lullaby', wav(1).subarray(44, 144)];
  assert.deepEqual([(await space.again()).failures, traces([space.stick], needles)], [[], []]);
  assert.doesNotMatch(Object.keys(readManifest(space.backup).files).join(), /circles\/[^/]+\/1\//);

  assert.deepEqual(mend(space.access, old), { mended: 0, failures: [] });
  const { folder, leftOut } = await restore(old, newPlace);
  using restored = new Access(folder);
  assert.deepEqual([leftOut, titles(restored), traces([folder, space.project.folder], needles)], [1, ['story'], []]);
  assert.notEqual((await backUp(restored, old)).backup, old, 'it may hold the only copy');
});

test('damage is found by checksum without a key, never replaces a good copy, and is mended', async () => {
  using space = await backedUp();
  const paths = space.audio.map((path) => join(space.project.folder, path));
  const inCircle = paths.find((path) => path.includes('circles'))!;
  const [hurt, lost] = paths.filter((path) => path !== inCircle) as [string, string];
  for (const path of [hurt, inCircle]) rot(path);
  for (const path of [lost, join(space.project.folder, 'people.json')]) rmSync(path);
  assert.deepEqual(
    checkProject(space.access).failures.map((line) => line.split(' ').at(-1)),
    ['damaged', 'damaged', 'missing'],
  );
  assert.equal((await space.again()).failures.length, 4);
  assert.deepEqual(mend(space.access, space.stick), { mended: 4, failures: [] });
  await space.unlock();
  assert.deepEqual(checkProject(space.access).failures, []);

  space.lock();
  rmSync(join(space.project.folder, 'circles'), { recursive: true });
  await space.again();
  mend(space.access, space.stick);
  await space.unlock();
  assert.deepEqual([titles(space.access), checkProject(space.access).failures], [['chant', 'lullaby', 'story'], []]);
});

test('a damaged backup is reported, restores all that it can, and is repaired by the next one', async () => {
  using space = await backedUp();
  const path = space.audio[0]!;
  rot(copyPath(space.backup, path, readManifest(space.backup).files[path]!));
  assert.equal(checkBackup(space.backup).failures.length, 1);
  const { folder, failures } = await restore(space.backup, newPlace);
  assert.deepEqual([failures.length, space.audio.filter((own) => !existsSync(join(folder, own)))], [1, [path]]);
  await space.again();
  assert.deepEqual(checkBackup(space.backup).failures, []);
  await assert.rejects(backUp(space.access, join(space.project.folder, 'copy')), /inside its project/);
  await assert.rejects(backUp(space.access, join(space.stick, 'unplugged/stick')), /plugged in/);
  await assert.rejects(
    restore(space.backup, () => space.folder),
    /not empty/,
  );
});

test("a damaged key or database never takes the place of a backup's only good one", async () => {
  using space = await backedUp();
  const { folder } = space.project;
  const paths = projectFiles(folder).filter((path) => /^circles.*(key.age|sqlite)$/.test(path));
  for (const path of paths) writeFileSync(join(folder, path), 'rot');
  await space.again();
  await space.again();
  const restored = (await restore(space.backup, newPlace)).folder;
  for (const path of paths) renameSync(join(restored, `${path}.earlier`), join(restored, path));
  using there = await signedIn(restored, 'Kay', passphrase);
  assert.deepEqual(titles(there), ['chant', 'lullaby', 'story']);

  space.project.vault.db.exec('PRAGMA foreign_keys = OFF; DELETE FROM recordings');
  await assert.rejects(space.again(), /database is damaged/);
});
