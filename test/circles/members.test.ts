import assert from 'node:assert/strict';
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { AutoLock } from '../../core/app/auto-lock.ts';
import { openCircleVault } from '../../core/circles/circle-vault.ts';
import { confirmRecoveryKey, newRecoveryKey, vaultFolder } from '../../core/circles/keys.ts';
import { addMember, createCircle, listMembers, recover, setMemberRole } from '../../core/circles/members.ts';
import { changePassphrase, enrol } from '../../core/circles/people.ts';
import { rekey } from '../../core/circles/rekey.ts';
import { release, restrict } from '../../core/circles/restrict.ts';
import { wholeLibrary } from '../../core/library/library.ts';
import { getRecording, isIntact } from '../../core/project/recordings.ts';
import { guarded, passphrase, signedIn, traces } from './guarded.ts';

test('each member opens only their own circles, and may do only what their role allows', async () => {
  using space = await guarded();
  const { access, project } = space;
  await createCircle(access, 'Weavers', await newRecoveryKey());
  const id = await space.story('song', 'Ann', ['aba'], space.circle());
  await space.story('pattern', 'Ann', ['oka'], space.circle('weavers'));
  await addMember(access, space.circle(), { name: 'Lee', role: 'listener', passphrase: 'seven grey herons' });
  using lee = await signedIn(project.folder, 'lee', 'seven grey herons');
  assert.deepEqual([wholeLibrary(lee).map(({ title }) => title), lee.lockedCircles], [['song'], 1]);
  assert.throws(() => lee.holding(id, 'worker'), { reason: 'workersOnly' });
  setMemberRole(access, space.circle(), 'Lee', 'worker');
  await assert.rejects(release(lee, lee.holding(id, 'worker'), [id]), { reason: 'keepersOnly' });
  assert.throws(() => setMemberRole(access, space.circle(), 'Kay', 'worker'), { reason: 'lastKeeper' });
  await assert.rejects(addMember(access, space.circle('Weavers'), { name: 'Lee', role: 'worker', passphrase }), {
    reason: 'wrongPassphrase',
  });
  await assert.rejects(enrol(project.folder, 'Max', 'worker', 'short'), { reason: 'shortPassphrase' });
  assert.deepEqual(traces([project.folder], ['Elders', 'Weavers']), []);
});

test('a passphrase can be changed, and works however its letters were composed', async () => {
  using space = await guarded();
  const { folder } = space.project;
  await changePassphrase(folder, 'Kay', passphrase.normalize('NFD'), 'a new moon rising');
  await assert.rejects(signedIn(folder, 'Kay', passphrase), { reason: 'wrongPassphrase' });
  using access = await signedIn(folder, 'Kay', 'a new moon rising');
  assert.equal(access.circles.length, 1);
});

test('the recovery key opens its circle as it is typed from paper, even when the list of people is lost', async () => {
  using space = await guarded();
  const { folder } = space.project;
  await createCircle(space.access, 'Weavers', await newRecoveryKey());
  const typed = space.recoveryKey.toLowerCase().replaceAll('0', 'o').replaceAll('l', '1').replaceAll(' ', '-');
  await assert.rejects(confirmRecoveryKey(space.recoveryKey, `q${typed.slice(2)}q`), { reason: 'wrongKey' });
  await assert.rejects(recover(folder, await newRecoveryKey(), 'Kay', 'a new moon rising'), /opens no circle/);
  await recover(folder, typed, 'Kay', 'a new moon rising');
  const circlesOf = async (name: string, words: string) => {
    using access = await signedIn(folder, name, words);
    return access.circles.map((own) => `${own.circle.name} ${access.roleIn(own)}`);
  };
  assert.deepEqual(await circlesOf('Kay', 'a new moon rising'), ['Elders keeper']);
  assert.deepEqual(await circlesOf('Kay', passphrase), ['Weavers keeper'], 'the way into other circles is kept');
  rmSync(join(folder, 'people.json'));
  await recover(folder, typed, 'Noor', 'stones in the river');
  assert.deepEqual(await circlesOf('Noor', 'stones in the river'), ['Elders keeper']);
});

test('removing a member encrypts everything under a key that they never had', async () => {
  using space = await guarded();
  const { access, project } = space;
  const id = await space.story('song', 'Ann', ['aba']);
  await restrict(access, project, [id], space.circle());
  await addMember(access, space.circle(), { name: 'Lee', role: 'worker', passphrase: 'seven grey herons' });
  const old = space.circle().circle.key;
  await assert.rejects(rekey(access, space.circle(), { without: 'Kay' }), { reason: 'lastKeeper' });
  await rekey(access, space.circle(), { without: 'Lee' });
  using lee = await signedIn(project.folder, 'Lee', 'seven grey herons');
  assert.equal(lee.circles.length, 0);
  assert.throws(() => openCircleVault(project.folder, { ...old, generation: 2 }), /damaged/);
  assert.deepEqual(readdirSync(join(vaultFolder(project.folder, old), '..')), ['2', 'key.age']);

  const recoveryKey = await newRecoveryKey();
  await rekey(access, space.circle(), { recoveryKey });
  await assert.rejects(recover(project.folder, space.recoveryKey, 'Kay', passphrase), /opens no circle/);
  await recover(project.folder, recoveryKey, 'Kay', passphrase);
  await space.unlock();
  const { vault } = space.circle();
  assert.deepEqual(listMembers(vault), [{ name: 'Kay', role: 'keeper' }]);
  assert.ok(isIntact(vault, getRecording(vault, id)));
});

test('locks after ten idle minutes, and at once after sleep', (t) => {
  t.mock.timers.enable({ apis: ['Date', 'setInterval'] });
  let locks = 0;
  using autoLock = new AutoLock(() => locks++);
  const wait = (minutes: number) => {
    for (let i = 0; i < 60 * minutes; i++) t.mock.timers.tick(1000);
    return locks;
  };
  autoLock.stir();
  assert.equal(wait(9), 0);
  autoLock.stir();
  assert.deepEqual([wait(9), wait(2), wait(30)], [0, 1, 1]);
  autoLock.stir();
  t.mock.timers.setTime(Date.now() + 60_000);
  autoLock.stir();
  assert.equal(locks, 2, 'the key that wakes the laptop does not keep it open');
});

test("a keeper gives a member a new passphrase, and nobody can take over a keeper's name with a circle of their own", async () => {
  using space = await guarded();
  const { folder } = space.project;
  const lee = { name: 'Lee', role: 'worker', passphrase: 'seven grey herons' } as const;
  await addMember(space.access, space.circle(), { ...lee, passphrase: 'soon forgotten' });
  await addMember(space.access, space.circle(), { ...lee, forgotten: true });
  using before = await signedIn(folder, 'Lee', 'soon forgotten');
  using access = await signedIn(folder, 'Lee', lee.passphrase);
  assert.deepEqual([before.circles.length, access.circles.length], [0, 1]);
  const key = await newRecoveryKey();
  await createCircle(access, 'Own', key);
  await assert.rejects(addMember(access, access.circle('Own'), { ...lee, name: 'Kay', forgotten: true }), {
    reason: 'keepersOnly',
  });
  await assert.rejects(recover(folder, key, 'Kay', lee.passphrase), { reason: 'nameTaken' });
});
