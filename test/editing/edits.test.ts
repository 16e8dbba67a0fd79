import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { erase } from '../../core/circles/restrict.ts';
import { applyEdit, type Change } from '../../core/editing/edits.ts';
import { historyOf } from '../../core/editing/transcript-view.ts';
import { step, undoBatch } from '../../core/editing/undo.ts';
import { setBinned } from '../../core/library/bin.ts';
import { setDetails } from '../../core/library/details.ts';
import { library } from '../../core/library/library.ts';
import { listSpeakers, saveSpeaker } from '../../core/library/speakers.ts';
import { prepareSound } from '../../core/listening/prepare.ts';
import { listRecordings } from '../../core/project/recordings.ts';
import { appendRevisions } from '../../core/project/segments.ts';
import { replace } from '../../core/search/replace.ts';
import { search } from '../../core/search/search.ts';
import { draftRecording } from '../../core/transcription/draft-recording.ts';
import type { Transcriber } from '../../core/transcription/transcribe.ts';
import { elanFile, type Row } from '../formats/elan-files.ts';
import { wav, workspace } from '../project/workspace.ts';

const rows: Row[] = [
  [0, 2000, 'aba oka'],
  [3000, 5000, 'obé ak'],
  [6000, 8000, ''],
];

async function story() {
  const space = workspace();
  space.put('story.wav', wav(1));
  await space.bring(space.put('story.eaf', elanFile([{ id: 'tx@Ann', speaker: 'Ann', rows }])));
  const { project } = space;
  const { id } = listRecordings(project.vault)[0]!;
  return {
    ...space,
    id,
    vault: project.vault,
    ids: space.segments().map((segment) => segment.id) as [string, string, string],
    edit: (...changes: Change[]) => applyEdit(project, id, { id: randomUUID(), changes }, 'Worker'),
    step: (direction: 'undo' | 'redo') => step(project, id, direction, 'Worker'),
  };
}

test('any edits can be undone and redone, state by state', async () => {
  using space = await story();
  space.vault.db.pragma('synchronous = OFF');
  const id = fc.constantFrom(...space.ids, randomUUID());
  const change = fc.record(
    {
      id,
      text: fc.constantFrom('', 'a', 'b'),
      draft: fc.boolean(),
      deleted: fc.boolean(),
      flagged: fc.boolean(),
      comment: fc.string(),
    },
    { requiredKeys: ['id'] },
  );
  const edit = fc.uniqueArray(change, { selector: (own) => own.id, minLength: 1, maxLength: 3 });
  const state = () => space.segments().sort((a, b) => (a.id < b.id ? -1 : 1));
  await fc.assert(
    fc.property(fc.array(edit, { maxLength: 6 }), (edits) => {
      const states = [state()];
      for (const changes of edits) {
        const before = space.count('edits');
        space.edit(...changes);
        if (space.count('edits') !== before) states.push(state());
      }
      for (const earlier of states.slice(0, -1).reverse()) {
        space.step('undo');
        assert.deepEqual(state(), earlier);
      }
      for (const later of states.slice(1)) {
        space.step('redo');
        assert.deepEqual(state(), later);
      }
    }),
    { seed: 5, numRuns: 60 },
  );
});

test('undo leaves alone what someone else has changed since, and the history keeps all', async () => {
  using space = await story();
  space.edit({ id: space.ids[0], text: 'mine', comment: 'listen again' });
  appendRevisions(space.project, space.id, [{ ...space.segments()[0]!, text: 'theirs' }], 'Other');
  space.step('undo');
  assert.deepEqual([space.texts()[0], space.segments()[0]!.comment], ['theirs', '']);
  const history = historyOf(space.vault, space.ids[0]).map(({ author, text }) => `${author}: ${text}`);
  assert.deepEqual(history.slice(0, 3), ['Worker: theirs', 'Other: theirs', 'Worker: mine']);
});

test('an edit sent twice applies once', async () => {
  using space = await story();
  const edit = { id: randomUUID(), changes: [{ id: space.ids[0], text: 'first' }] };
  applyEdit(space.project, space.id, edit, 'Worker');
  space.edit({ id: space.ids[0], text: 'second' });
  applyEdit(space.project, space.id, edit, 'Worker');
  assert.equal(space.texts()[0], 'second');
});

test('changing reviewed text, here or in ELAN, takes the review away', async () => {
  using space = await story();
  space.edit({ id: space.ids[0], reviewed: true }, { id: space.ids[1], reviewed: true, comment: 'kept' });
  space.edit({ id: space.ids[0], text: 'aba' });
  await space.bring(
    space.put('story.eaf', elanFile([{ id: 'tx@Ann', speaker: 'Ann', rows: rows.with(1, [3000, 5000, 'obé']) }])),
  );
  assert.deepEqual(
    space
      .segments()
      .slice(0, 2)
      .map(({ text, reviewed, comment }) => [text, reviewed, comment]),
    [
      ['aba', false, ''],
      ['obé', false, 'kept'],
    ],
  );
});

test('drafts fill only untouched segments, even if a person types while the model listens', async () => {
  using space = await story();
  const [raced, drafted] = [randomUUID(), randomUUID()];
  space.edit(
    { id: space.ids[1], text: '' },
    { id: raced, start: 9, end: 10 },
    { id: drafted, start: 11, end: 12, text: 'old', draft: true, comment: 'why?' },
  );
  const transcriber: Transcriber = {
    async *hear(utterances) {
      for await (const utterance of utterances) {
        if (utterance.start === 9) space.edit({ id: raced, text: 'typed' });
        yield { utterance, language: 'und', text: 'machine', words: [] };
      }
    },
    [Symbol.asyncDispose]: async () => {},
  };
  await draftRecording(space.project, space.id, { transcriber, author: 'Model', knows: () => true }, { search: false });
  assert.deepEqual(space.texts(), ['aba oka', '', 'machine', 'typed', 'machine']);
  assert.deepEqual([space.teaching(), space.segments()[4]!.comment], [['aba oka', 'typed'], 'why?']);
});

test('replacing keeps drafts as drafts, spares what was unticked, and is undone as one', async () => {
  using space = await story();
  space.edit(
    { id: space.ids[1], text: 'aba ába abak', draft: true },
    { id: space.ids[2], text: 'aba', translations: [{ language: 'en', text: 'aba' }] },
  );
  const wanted = {
    query: 'aba',
    replacement: 'apa',
    diacritics: true,
    matchCase: true,
    wholeWords: true,
    translations: false,
  };
  const { batch } = replace([space.project], { ...wanted, except: [space.ids[0]] }, 'Worker');
  assert.deepEqual(
    [space.texts(), space.teaching()],
    [
      ['aba oka', 'apa ába abak', 'apa'],
      ['aba oka', 'apa'],
    ],
  );
  assert.equal(space.segments()[2]!.translations[0]!.text, 'aba');
  undoBatch(space.project, batch, 'Worker');
  assert.deepEqual(space.texts(), ['aba oka', 'aba ába abak', 'aba']);
});

test('search treats signs as text, and follows edits', async () => {
  using space = await story();
  space.edit({ id: space.ids[0], text: `100% "a_b" *` }, { id: space.ids[1], deleted: true });
  const count = (query: string) => search([space.vault], query, {}, 10).hits.length;
  assert.deepEqual(['%', '"a_', '*', 'a%b', 'obe', 'aba', ' '].map(count), [1, 1, 1, 0, 0, 0, 0]);
});

test('a recording in the bin or kept from teaching does not teach, and comes back whole', async () => {
  using space = await story();
  setDetails(space.vault, space.id, { teaches: false });
  assert.deepEqual(space.teaching(), []);
  setDetails(space.vault, space.id, { teaches: true });
  setBinned(space.vault, space.id, true);
  assert.deepEqual([space.teaching(), search([space.vault], 'aba', {}, 10).hits], [[], []]);
  await space.bring(join(space.folder, 'story.wav'));
  await erase(space.access, space.project, space.id);
  assert.deepEqual(space.teaching(), ['aba oka', 'obé ak']);
});

test('erasing leaves nothing of a recording in any file', async () => {
  using space = await story();
  space.edit({ id: space.ids[0], text: 'MARKER', comment: 'MARKER' });
  setDetails(space.vault, space.id, { title: 'MARKER' });
  await prepareSound(space.vault, listRecordings(space.vault)[0]!);
  setBinned(space.vault, space.id, true);
  await erase(space.access, space.project, space.id);
  const files = readdirSync(space.project.folder, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  assert.deepEqual(files.map(({ name }) => name).sort(), ['cache.sqlite', 'vault.sqlite', 'voicekeep.json']);
  for (const { parentPath, name } of files)
    assert.doesNotMatch(readFileSync(join(parentPath, name), 'utf8'), /marker|obé/i);
});

test('renaming a speaker renames them everywhere, and keeps the photo', async () => {
  using space = await story();
  setDetails(space.vault, space.id, { speakers: ['Ann'] });
  saveSpeaker(space.access, { name: 'Ann', photo: new Uint8Array(3) }, 'Worker');
  saveSpeaker(space.access, { name: 'Anna', was: 'Ann' }, 'Worker');
  assert.deepEqual(
    [listSpeakers(space.access), library(space.vault)[0]!.speakers],
    [[{ name: 'Anna', photo: 3, notice: null }], ['Anna']],
  );
});
