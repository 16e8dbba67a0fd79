import assert from 'node:assert/strict';
import { test } from 'node:test';
import { backUp } from '../../core/backup/backup.ts';
import { addMember, createCircle, listMembers } from '../../core/circles/members.ts';
import { rekey } from '../../core/circles/rekey.ts';
import { release, restrict } from '../../core/circles/restrict.ts';
import { setMeaning } from '../../core/dictionary/meanings.ts';
import { exchange } from '../../core/exchange/exchange.ts';
import { recordConsent } from '../../core/guardianship/consent.ts';
import { placeHold } from '../../core/guardianship/holds.ts';
import { readLog } from '../../core/guardianship/log.ts';
import { importPaths } from '../../core/import/import.ts';
import { listModels } from '../../core/learning/models.ts';
import { saveSpeaker } from '../../core/library/speakers.ts';
import { teachingSegments } from '../../core/project/teaching.ts';
import { guarded, keepModel, passphrase, traces } from '../circles/guarded.ts';
import { elanFile, newFolder } from '../formats/elan-files.ts';
import { wav } from '../project/workspace.ts';
import { edit, joined, textsOf, titlesOf } from './laptops.ts';

const credentials = { name: 'Kay', passphrase };

test('a restriction reaches a laptop with no member, and the work done there reaches the circle', async () => {
  using space = await guarded();
  const [{ access }, stick, backups] = [space, newFolder(), newFolder()];
  const id = await space.story('XQMARK song', 'XQMARK singer', ['xqmark one', 'xqmark two']);
  await space.story('plain', 'Ann', ['aba']);
  await exchange(access, { stick, credentials });
  using other = await joined(stick);
  edit(other, id, 1, { text: 'xqmark corrected' });
  setMeaning(other.project, 'xqmark', { language: 'en', text: 'XQMARK meaning' }, 'Lee');
  keepModel(other.project);

  await restrict(access, space.project, [id], space.circle());
  space.lock();
  assert.equal((await exchange(access, { stick })).locked, 1);
  assert.equal((await exchange(other, { stick })).sealed, 1);
  await backUp(other, backups);
  assert.deepEqual([titlesOf(other), listModels(other.project.vault)], [['plain'], []]);
  const needles = ['xqmark', id, wav(1).subarray(44, 400)];
  assert.deepEqual(traces([other.project.folder, space.project.folder, backups], needles), []);
  assert.deepEqual(traces([stick], needles), []);

  assert.deepEqual((await exchange(access, { stick, credentials })).failures, []);
  assert.deepEqual([textsOf(access, id), access.lockedCircles], [['xqmark one', 'xqmark corrected'], 0]);
  await exchange(other, { stick });
  assert.deepEqual([other.lockedCircles, (await backUp(other, backups)).failures], [0, []]);
  assert.deepEqual(traces([stick, other.project.folder], needles), []);

  await release(access, space.circle(), [id]);
  await exchange(access, { stick, credentials });
  await exchange(other, { stick });
  using third = await joined(stick);
  assert.deepEqual([access, other, third].map(titlesOf), [
    ['XQMARK song', 'plain'],
    ['plain'],
    ['XQMARK song', 'plain'],
  ]);
});

test('a circle travels to its members, and a new key shuts out one who was removed', async () => {
  using space = await guarded();
  const [{ access }, stick] = [space, newFolder()];
  const lee = { name: 'Lee', passphrase: 'seven grey herons' };
  await addMember(access, space.circle(), { ...lee, role: 'worker' });
  const id = await space.story('XQMARK song', 'Ann', ['xqmark one'], space.circle());
  await exchange(access, { stick, credentials });
  using other = await joined(stick, lee);
  edit(other, id, 0, { text: 'xqmark by Lee' });
  assert.ok(readLog(other.project, other.circles).intact);

  await rekey(access, space.circle(), { without: 'Lee' });
  await exchange(access, { stick, credentials });
  assert.match((await exchange(other, { stick, credentials: lee })).failures.join(), /cannot open it on both sides/);
  await exchange(other, { stick, credentials });
  await exchange(access, { stick, credentials });
  assert.deepEqual(
    [textsOf(access, id), listMembers(other.circles[0]!.vault).map(({ name }) => name)],
    [['xqmark by Lee'], ['Kay']],
  );
  await exchange(other, { stick, credentials: lee });
  assert.deepEqual([titlesOf(other), traces([stick], ['xqmark'])], [[], []]);
});

test('a withdrawal and a hold travel, even under a new name', async () => {
  using space = await guarded();
  const [{ access }, stick] = [space, newFolder()];
  await space.story('one', 'Ann', ['aba']);
  await space.story('two', 'XQMARK elder', ['oka']);
  await exchange(access, { stick, credentials });
  using other = await joined(stick);
  keepModel(other.project);
  saveSpeaker(other, { was: 'Ann', name: 'Anna' }, 'Lee');
  space.put('more.wav', wav(9));
  await Array.fromAsync(
    importPaths(other.project, [
      space.put('more.eaf', elanFile([{ id: 'tx', speaker: 'XQMARK elder', rows: [[0, 900, 'obé']] }])),
    ]),
  );

  recordConsent(access, { speaker: 'Ann', uses: { learning: false }, form: 'spoken' });
  await placeHold(access, { speaker: 'XQMARK elder', until: null, mentions: false }, space.circle());
  await exchange(access, { stick, credentials });
  await exchange(other, { stick });
  await exchange(access, { stick, credentials });
  for (const own of [access, other]) {
    assert.deepEqual([titlesOf(own), teachingSegments(own.project), listModels(own.project.vault)], [['one'], [], []]);
  }
  assert.deepEqual(traces([stick, other.project.folder], ['XQMARK']), []);
  assert.equal(space.circle().vault.db.prepare('SELECT count(*) FROM recordings WHERE held NOT NULL').pluck().get(), 2);
});

test('work on a recording outlasts its move to another circle, and its release, on another laptop', async () => {
  using space = await guarded();
  const [{ access }, stick] = [space, newFolder()];
  await createCircle(access, 'Weavers', space.recoveryKey);
  const [moving, freed] = [
    await space.story('moving', 'Ann', ['aba'], space.circle()),
    await space.story('freed', 'Ann', ['oka']),
  ];
  await exchange(access, { stick, credentials });
  using other = await joined(stick, credentials);
  for (const id of [moving, freed]) edit(other, id, 0, { text: 'corrected' });
  await restrict(access, space.circle(), [moving], space.circle('Weavers'));
  await restrict(access, space.project, [freed], space.circle());
  await exchange(access, { stick });
  await exchange(other, { stick });
  await space.unlock();
  await release(access, space.circle(), [freed]);
  for (const own of [access, other, access]) await exchange(own, { stick, credentials });
  assert.deepEqual([access, other].map(titlesOf), [['Weavers/moving', 'freed'], ['Weavers/moving']]);
  assert.deepEqual(
    [moving, freed].flatMap((id) => textsOf(access, id)),
    ['corrected', 'corrected'],
  );
});

test('a circle is not opened to a key that was made without its present one', async () => {
  using space = await guarded();
  const [{ access }, stick] = [space, newFolder()];
  await exchange(access, { stick, credentials });
  using other = await joined(stick, credentials);
  for (const own of [access, other, other]) await rekey(own, own.circle('Elders'), {});
  await space.story('secret', 'Ann', ['aba'], space.circle());
  await exchange(other, { stick, credentials });
  assert.match((await exchange(access, { stick, credentials })).failures.join(), /does not follow from this laptop's/);
  await exchange(other, { stick, credentials });
  assert.deepEqual(titlesOf(other), []);

  for (const _ of [1, 2]) await rekey(access, space.circle(), {});
  for (const own of [access, other]) assert.deepEqual((await exchange(own, { stick, credentials })).failures, []);
  assert.deepEqual(titlesOf(other), ['Elders/secret']);
});
