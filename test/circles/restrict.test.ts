import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { test } from 'node:test';
import { openAudio } from '../../core/audio/decode.ts';
import { backUp } from '../../core/backup/backup.ts';
import { newRecoveryKey } from '../../core/circles/keys.ts';
import { createCircle } from '../../core/circles/members.ts';
import { release, restrict } from '../../core/circles/restrict.ts';
import { withhold } from '../../core/circles/withhold.ts';
import { applyEdit } from '../../core/editing/edits.ts';
import { step } from '../../core/editing/undo.ts';
import { recordConsent } from '../../core/guardianship/consent.ts';
import { listModels, modelInUse } from '../../core/learning/models.ts';
import { setDetails } from '../../core/library/details.ts';
import { belongingsOf, belongingTables, readRows } from '../../core/project/belongings.ts';
import { exportProject } from '../../core/project/export.ts';
import { lockForWork } from '../../core/project/locks.ts';
import { listRecordings, openRecording } from '../../core/project/recordings.ts';
import { readSegments } from '../../core/project/segments.ts';
import { teachingSegments } from '../../core/project/teaching.ts';
import { column } from '../../core/project/vault.ts';
import { newFolder } from '../formats/elan-files.ts';
import { workspace } from '../project/workspace.ts';
import { guarded, keepModel, traces } from './guarded.ts';

test('every table either moves with a recording or is known to hold nothing of one', () => {
  using space = workspace();
  const tables = column(
    space.project.vault,
    "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'",
  );
  assert.equal(
    tables
      .filter((name) => !belongingTables.has(name))
      .sort()
      .join(' '),
    'attachments backups bars erasures handovers jobs letterboxes log members moves opened_letters permissions renames settings stamps takes texts uploads',
  );
});

test('a recording goes to a circle, to another and back with all its rows, and says what it could not reach', async () => {
  using space = await guarded();
  const { access, project } = space;
  await createCircle(access, 'Weavers', await newRecoveryKey());
  const id = await space.story('song', 'Ann', ['aba', 'oka']);
  applyEdit(project, id, { id: randomUUID(), changes: [{ id: space.segments()[0]!.id, text: 'obé' }] }, 'Kay');
  recordConsent(access, {
    speaker: 'Ann',
    uses: { archive: true },
    form: 'scanned',
    proof: { name: 'form.png', content: 'AAAA' },
  });
  await Array.fromAsync(
    exportProject(access, { format: 'txt', folder: join(space.folder, 'out'), purpose: 'archive', to: 'The museum' }),
  );
  const { backup } = await backUp(access, newFolder());
  const rows = () => readRows(project.vault, belongingsOf(project.vault, [id]));
  const before = rows();

  const copies = await restrict(access, project, [id], space.circle());
  assert.deepEqual(
    [copies.sources, copies.exports.map(({ to }) => to), copies.backups.map(({ folder }) => folder)],
    [
      ['eaf', 'wav'].map((ext) => ({ path: join(space.folder, `in/song.${ext}`), found: true })),
      ['The museum'],
      [backup],
    ],
  );
  assert.deepEqual(['audio', 'elan', 'consent'].flatMap(project.vault.list), []);
  await restrict(access, space.circle(), [id], space.circle('Weavers'));
  assert.deepEqual(
    [space.titles(), ['audio', 'elan', 'consent'].flatMap(space.circle().vault.list)],
    [['Weavers/song'], []],
  );
  await release(access, space.circle('Weavers'), [id]);
  assert.deepEqual(rows(), before);
  step(project, id, 'undo', 'Kay');
  assert.deepEqual(space.texts(), ['aba', 'oka']);
  assert.deepEqual((await space.bring(join(space.folder, 'in'))).failures, []);
});

test('importing a restricted file again, whole or in part, does not make it open', async () => {
  using space = await guarded();
  await restrict(space.access, space.project, [await space.story('song', 'Ann', ['aba'])], space.circle());
  await space.story('chant', 'Ann', ['oka'], space.circle());
  space.lock();
  const { failures } = await space.bring(join(space.folder, 'in'));
  assert.deepEqual(
    failures.map((line) => /has been restricted/.test(line)),
    [true, true],
  );
  space.put('in/song.eaf', '');
  assert.match(
    (await space.bring(join(space.folder, 'in/song.wav'))).failures.join(),
    /song.wav: this has been restricted/,
  );
  assert.deepEqual(space.titles(), []);
});

test('a model moves with what it learned from, and a locked circle retires its own when it is next opened', async () => {
  using space = await guarded();
  const { access, project } = space;
  await createCircle(access, 'Weavers', await newRecoveryKey());
  const pattern = await space.story('pattern', 'Ben', ['oka']);
  keepModel(project);
  const song = await space.story('song', 'Ann', ['aba']);
  keepModel(project);
  await restrict(access, project, [song], space.circle());
  assert.deepEqual(
    [project, space.circle()].map(({ vault }) => listModels(vault).length),
    [1, 1],
  );
  assert.equal(modelInUse(project)?.version, 1);
  assert.deepEqual(
    [project, space.circle()].map((place) => teachingSegments(place).map(({ text }) => text)),
    [['oka'], ['oka', 'aba']],
  );

  access.present({ ...access.pass!, keys: [space.circle('Weavers').circle.key] });
  await restrict(access, project, [pattern], space.circle('Weavers'));
  await space.unlock();
  assert.deepEqual(
    [project, space.circle(), space.circle('Weavers')].map(({ vault }) => vault.list('models').length),
    [0, 0, 1],
  );
});

test('a withheld passage is silent and unwritten in the open, and its release keeps the work done meanwhile', async () => {
  using space = await guarded();
  const { access, project } = space;
  const id = await space.story('story', 'Ann', ['aba', 'SECRET', 'oka']);
  setDetails(project.vault, id, { notes: 'about the SECRET', place: 'River' });
  const { standIn } = await withhold(access, id, { start: 1.75, end: 3.75 }, space.circle());
  assert.deepEqual(
    [space.titles(), space.texts()],
    [
      ['Elders/story', 'story'],
      ['aba', 'oka'],
    ],
  );
  assert.deepEqual(traces([project.folder], ['SECRET']), []);
  assert.equal(teachingSegments(space.circle()).length, 3);
  using source = openRecording(project.vault, standIn);
  const samples = (await Array.fromAsync((await openAudio(source)).blocks(), (block) => [...block])).flat();
  assert.deepEqual(
    [samples.length, samples.indexOf(0), samples.lastIndexOf(0) + 1, samples[0]],
    [160_000, 14_000, 30_000, 1 / 128],
  );

  const changes = [
    { id: space.segments()[1]!.id, text: 'okapi' },
    { id: randomUUID(), start: 9, end: 10, text: 'new' },
  ];
  applyEdit(project, standIn, { id: randomUUID(), changes }, 'Lee');
  await release(access, space.circle(), [id]);
  assert.deepEqual(
    listRecordings(project.vault).map((own) => own.id),
    [id],
  );
  assert.deepEqual(
    readSegments(project.vault, id).map(({ text }) => text),
    ['aba', 'SECRET', 'okapi', 'new'],
  );
});

test('a damaged recording is not moved, and nothing moves while other work is under way', async () => {
  using space = await guarded();
  const { access, project } = space;
  const id = await space.story('song', 'Ann', ['aba']);
  project.vault.write(listRecordings(project.vault)[0]!.file, ['rot']);
  await assert.rejects(restrict(access, project, [id], space.circle()), /damaged/);
  assert.deepEqual([space.titles(), space.circle().vault.list('audio'), space.count('moves')], [['song'], [], 0]);
  using _ = lockForWork(project.folder);
  assert.throws(() => lockForWork(project.folder, { alone: true, waitMs: 0 }), { reason: 'busy' });
});
