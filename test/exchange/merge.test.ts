import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { Access } from '../../core/circles/access.ts';
import { erase } from '../../core/circles/restrict.ts';
import { meaningsIn, setMeaning } from '../../core/dictionary/meanings.ts';
import { exchange } from '../../core/exchange/exchange.ts';
import { chooseVersion, rivalsIn } from '../../core/exchange/rivals.ts';
import { importPaths } from '../../core/import/import.ts';
import { setBinned } from '../../core/library/bin.ts';
import { setDetails } from '../../core/library/details.ts';
import { library } from '../../core/library/library.ts';
import { listRecordings } from '../../core/project/recordings.ts';
import { appendRevisions, contentOf, unmarked } from '../../core/project/segments.ts';
import { elanFile, newFolder, type Row } from '../formats/elan-files.ts';
import { wav, workspace } from '../project/workspace.ts';
import { edit, joined, segmentsOf, textsOf, titlesOf } from './laptops.ts';

async function team() {
  const space = workspace();
  space.put('story.wav', wav(1));
  const rows = ['aba', 'oka', 'obé'].map((text, i): Row => [2000 * i, 2000 * i + 1500, text]);
  await space.bring(space.put('story.eaf', elanFile([{ id: 'tx', speaker: 'Ann', rows }])));
  const stick = newFolder();
  await exchange(space.access, { stick });
  const other = await joined(stick);
  const round = async () => {
    for (const access of [space.access, other, space.access]) await exchange(access, { stick });
  };
  return { ...space, stick, other, round, id: listRecordings(space.project.vault)[0]!.id };
}

test('corrections come back, two edits of one segment wait for a choice, and repeating changes nothing', async () => {
  using space = await team();
  using other = space.other;
  const { access, id, stick } = space;
  edit(access, id, 0, { text: 'abba' }, 'Kay');
  edit(other, id, 1, { text: 'okka' }, 'Lee');
  edit(access, id, 2, { text: 'ebo' }, 'Kay');
  edit(other, id, 2, { text: 'ébo' }, 'Lee');
  setDetails(access.project.vault, id, { title: 'The river', notes: 'Ours' });
  setDetails(other.project.vault, id, { place: 'Uphill', notes: 'Theirs' });
  setMeaning(other.project, 'okka', { language: 'en', text: 'stone' }, 'Lee');
  await space.round();
  await space.round();
  for (const own of [access, other]) {
    assert.deepEqual(textsOf(own, id), ['abba', 'okka', 'ébo']);
    assert.deepEqual(
      rivalsIn(own.project.vault).map(({ versions }) => versions.map(({ author, text }) => `${author} ${text}`)),
      [['Lee ébo', 'Kay ebo']],
    );
    const { title, place, notes } = library(own.project.vault)[0]!;
    assert.deepEqual([title, place, notes.split('\n').sort()], ['The river', 'Uphill', ['Ours', 'Theirs']]);
    assert.equal(meaningsIn(own.project).get('okka')![0]!.text, 'stone');
  }
  const { received, sent } = await exchange(access, { stick });
  assert.deepEqual([received, sent].flatMap(Object.values), [0, 0, 0, 0]);

  chooseVersion(other.project, rivalsIn(other.project.vault)[0]!.versions[1]!.revisionId, 'Lee');
  await space.round();
  assert.deepEqual([textsOf(access, id)[2], rivalsIn(access.project.vault)], ['ebo', []]);
});

test('any edits give every laptop the same project, in whatever order they exchange', async () => {
  using space = await team();
  space.other[Symbol.dispose]();
  const copied = (folder: string) => {
    const copy = newFolder();
    cpSync(folder, copy, { recursive: true });
    return copy;
  };
  const change = fc.oneof(
    fc.record({ text: fc.constantFrom('a', 'b', 'c') }),
    fc.record({ deleted: fc.boolean() }),
    fc.record({ text: fc.constant('d'), draft: fc.constant(true) }),
  );
  const step = fc.record({
    laptop: fc.nat(2),
    line: fc.nat(2),
    change,
    title: fc.constantFrom(undefined, 'One', 'Two'),
  });
  const property = fc.property(
    fc.array(step, { minLength: 4 }),
    fc.shuffledSubarray([0, 1, 2], { minLength: 3 }),
    async (steps, order) => {
      const folders = [0, 1, 2].map(() => copied(space.project.folder));
      for (const { laptop, line, change: own, title } of steps) {
        using access = new Access(folders[laptop]!);
        edit(access, space.id, line, own);
        setDetails(access.project.vault, space.id, { title });
      }
      const states = new Set<string>();
      for (const turns of [[0, 1, 2], order]) {
        const [stick, own] = [copied(space.stick), folders.map(copied)];
        for (const [n, laptop] of [...turns, ...turns.slice(0, 2)].entries()) {
          using access = new Access(own[laptop]!);
          await exchange(access, { stick });
          if (n >= 2)
            states.add(
              JSON.stringify([titlesOf(access), segmentsOf(access, space.id), rivalsIn(access.project.vault)]),
            );
        }
      }
      assert.equal(states.size, 1);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 5 });
});

test("the same audio imported twice is one recording, and a draft gives way to a person's text", async () => {
  using space = await team();
  using other = space.other;
  const path = space.put('song.wav', wav(2));
  const write = async ({ project }: Access, text: string, draft: boolean, author: string) => {
    await Array.fromAsync(importPaths(project, [path]));
    const { id } = listRecordings(project.vault).at(-1)!;
    const content = contentOf({ start: 1, end: 3, speaker: null, language: null, text, draft });
    appendRevisions(project, id, [{ ...content, ...unmarked, id: crypto.randomUUID() }], author);
    project.vault.db.prepare('UPDATE revisions SET device = ? WHERE text = ?').run(author, text);
    return id;
  };
  const ids = [await write(space.access, 'guess', true, 'Voicekeep (1)'), await write(other, 'sure', false, 'Lee')];
  await space.round();
  assert.deepEqual(
    [titlesOf(other), textsOf(space.access, ids[0]!), textsOf(other, ids[1]!)],
    [['song', 'story'], ['sure'], ['sure']],
  );
});

test('only the chosen recordings go out, and an erased one does not come back', async () => {
  using space = await team();
  using other = space.other;
  const { access, stick, id } = space;
  await space.bring(space.put('private.wav', wav(3)));
  setBinned(access.project.vault, id, true);
  await erase(access, access.project, id);
  for (const own of [access, other, access]) await exchange(own, { stick, only: [] });
  assert.deepEqual([titlesOf(access), titlesOf(other), space.count('recordings')], [['private'], [], 1]);
  assert.equal(library(other.project.vault).length, 1);
});
