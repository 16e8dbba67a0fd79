import assert from 'node:assert/strict';
import { utimesSync } from 'node:fs';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { writeTranscript } from '../../core/formats/write.ts';
import { elanFile, type Row, segment } from '../formats/elan-files.ts';
import { wav, workspace } from '../project/workspace.ts';

const link = '<MEDIA_DESCRIPTOR MEDIA_URL="story.wav"/>';
const told = (rows: Row[], speaker = 'Ann') => elanFile([{ id: 'tx', speaker, rows }], link);
const spaced = (...texts: string[]) => texts.map((text, i): Row => [i * 2000, i * 2000 + 1000, text]);
const drafts = (...texts: string[]) =>
  writeTranscript({ segments: texts.map((text, i) => segment(i * 2, i * 2 + 1, text, { draft: true })) }, 'eaf');

async function imported(content: string) {
  const space = workspace();
  space.put('story.wav', wav());
  assert.deepEqual((await space.bring(space.put('story.eaf', content))).failures, []);
  return space;
}

test('importing again adds nothing, also renamed and moved', async () => {
  using space = await imported(told(spaced('one', 'two')));
  space.put('copy/other.wav', wav());
  space.put('copy/other.eaf', told(spaced('one', 'two')));
  await space.bring(space.folder);
  assert.deepEqual(['recordings', 'revisions', 'elan_versions'].map(space.count), [1, 2, 1]);
});

test('changed, moved, split, added and removed annotations come in as revisions', async () => {
  using space = await imported(told(spaced('gone', 'changed', 'moved', 'split here', 'same')));
  const [, ...before] = space.segments();
  const edited: Row[] = [
    [2000, 3000, 'charged'],
    [4200, 5300, 'moved'],
    [6000, 6600, 'split'],
    [6600, 7000, 'here'],
    [8000, 9000, 'same'],
    [9500, 9900, 'new'],
  ];
  await space.bring(space.put('story.eaf', told(edited)), { author: 'Bob' });
  const inherited = space.segments().map(({ id }) => before.findIndex((earlier) => earlier.id === id));
  assert.deepEqual(inherited, [0, 1, 2, -1, 3, -1]);
  const history = space.project.vault.db.prepare(
    `SELECT parent.text || '>' || child.text FROM revisions child JOIN revisions parent ON parent.id = child.parent_id
     WHERE child.author = 'Bob' ORDER BY 1`,
  );
  assert.deepEqual(history.pluck().all(), ['changed>charged', 'gone>gone', 'moved>moved', 'split here>split']);
});

test('after any edits the project holds what the file does, and no earlier copy undoes them', async () => {
  const cell = fc.option(fc.tuple(fc.nat(2), fc.constantFrom('yes', 'no', 'maybe so')), { freq: 3 });
  const version = fc
    .array(cell, { minLength: 5, maxLength: 5 })
    .map((cells) => cells.flatMap((c, i): Row[] => (c ? [[i * 2000 + c[0] * 400, i * 2000 + 1500, c[1]]] : [])))
    .filter((rows) => rows.length > 0);
  const history = fc.uniqueArray(version, { minLength: 2, maxLength: 4, selector: (rows) => JSON.stringify(rows) });
  await fc.assert(
    fc.property(history, async (versions) => {
      using space = await imported(told([]));
      const rows = () => space.segments().map(({ start, end, text }) => [start * 1000, end * 1000, text]);
      for (const [i, edited] of versions.entries()) {
        await space.bring(space.put('story.eaf', `${told(edited)}<!-- saved ${i} -->`));
        assert.deepEqual(rows(), edited);
      }
      for (const [i, older] of versions.entries()) {
        await space.bring(space.put('story.eaf', `${told(older)}<!-- saved ${i} -->`));
        await space.bring(space.put('story old.eaf', `${told(older)}<!-- saved again -->`));
        assert.deepEqual(rows(), versions.at(-1));
      }
    }),
    { seed: 7, numRuns: 25 },
  );
});

test("two people's edits of one file are both taken, and a clash is reported", async () => {
  using space = await imported(told(spaced('one', 'two', 'three', 'four')));
  await space.bring(space.put('ann/story.eaf', told(spaced('won', 'two', 'three', 'for'))));
  const { notices } = await space.bring(space.put('bob/story.eaf', told(spaced('one', 'too', 'three', 'fore'))));
  assert.deepEqual(space.texts(), ['won', 'too', 'three', 'fore']);
  assert.match(notices, /also changed in the project.*: 1/);
});

test('an edit can be taken back in the same file, but an old version saved again undoes nothing', async () => {
  using space = await imported(told(spaced('one', 'two')));
  await space.bring(space.put('story.eaf', told(spaced('won', 'two'))));
  await space.bring(space.put('story.eaf', told(spaced('one', 'too'))));
  assert.deepEqual(space.texts(), ['one', 'too']);
  const { notices } = await space.bring(space.put('story.eaf', `${told(spaced('one', 'two'))}\n`));
  assert.match(notices, /same as an earlier version/);
  assert.deepEqual(space.texts(), ['one', 'too']);
});

test('a copy saved before the imported one is left out', async () => {
  using space = await imported(told(spaced('won', 'two', 'three')));
  const backup = space.put('backup/story.eaf', told(spaced('one', 'two')));
  utimesSync(backup, new Date(2020, 0), new Date(2020, 0));
  assert.match((await space.bring(backup)).notices, /saved before/);
  assert.deepEqual(space.texts(), ['won', 'two', 'three']);
});

test("another ELAN file for the same audio leaves the first's segments", async () => {
  using space = await imported(told(spaced('one', 'two')));
  await space.bring(space.put('second.eaf', told([[0, 1000, 'oh']], 'Bob')));
  await space.bring(space.put('later/story.eaf', told([[9000, 9900, 'the end']])));
  assert.deepEqual(space.texts(), ['one', 'oh', 'two', 'the end']);
});

test('a tier override applies to a file already imported, and holds for its later edits', async () => {
  const file = (text: string) =>
    elanFile([
      { id: 'tx', rows: spaced('wrong') },
      { id: 'real', parent: 'tx', rows: [text] },
    ]);
  using space = await imported(file('right'));
  await space.bring(space.put('story.eaf', file('right')), { tiers: ['real'] });
  assert.deepEqual(space.texts(), ['right']);
  await space.bring(space.put('story.eaf', file('righter')));
  assert.deepEqual(space.texts(), ['righter']);
  await space.bring(space.put('story.eaf', file('righter')), { tiers: ['tx'] });
  assert.deepEqual(space.texts(), ['wrong']);
});

test('drafts teach only once changed, or declared checked', async () => {
  const file = drafts('won', 'two', 'three');
  using space = await imported(file);
  assert.deepEqual(space.teaching(), []);
  const path = space.put('story.eaf', file.replace('>won<', '>one<').replace('"3000"', '"3200"'));
  assert.match((await space.bring(path)).notices, /--checked/);
  assert.deepEqual(space.teaching(), ['one']);
  await space.bring(path, { checked: true });
  assert.deepEqual(space.teaching(), ['one', 'two', 'three']);
  await space.bring(space.put('story.eaf', file.replace('>won<', '>one<').replace('"3000"', '"3400"')));
  assert.deepEqual(space.teaching(), ['one', 'two', 'three']);
  assert.equal(space.segments()[1]!.end, 3.4);
});

test('known drafts stay drafts when another program drops their marks', async () => {
  const file = drafts('won', 'two', 'three');
  using space = await imported(file);
  await space.bring(space.put('story.eaf', file.replace(/<PROPERTY.*/g, '').replace('>won<', '>one<')));
  assert.deepEqual(space.teaching(), ['one']);
});

test("a draft gives way to a newer draft and to a person's text, never the other way", async () => {
  using space = await imported(drafts('wan', 'tow'));
  await space.bring(space.put('story.eaf', drafts('won', 'too')));
  assert.deepEqual(space.texts(), ['won', 'too']);
  await space.bring(space.put('by hand.eaf', told(spaced('one'))));
  assert.deepEqual(space.texts(), ['one', 'too']);
  await space.bring(space.put('story.eaf', drafts('wun', 'two')));
  assert.deepEqual(space.texts(), ['one', 'two']);
});
