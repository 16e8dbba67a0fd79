import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { listWords, lookUp } from '../../core/dictionary/look-up.ts';
import { disk } from '../../core/import/files.ts';
import { findRecordings } from '../../core/import/find-recordings.ts';
import { setBinned } from '../../core/library/bin.ts';
import { setDetails } from '../../core/library/details.ts';
import { openProject, type Project } from '../../core/project/project.ts';
import { insertRecording } from '../../core/project/recordings.ts';
import { appendRevisions, contentOf, unmarked } from '../../core/project/segments.ts';
import { search } from '../../core/search/search.ts';
import { changeSpelling } from '../../core/spelling/stored.ts';
import { findMatches, fold } from '../../core/text/matching.ts';
import { elanFile } from '../formats/elan-files.ts';
import { wav, workspace } from '../project/workspace.ts';

/** A recording of one segment. Gives what changes its text. */
function story(project: Project, id: string) {
  insertRecording(project.vault, { id, title: id, sha256: id, file: '', sourcePath: '', duration: 9 });
  const segment = { ...unmarked, id: randomUUID(), start: 0, end: 1, speaker: null, language: null };
  return (text: string, by = project) => appendRevisions(by, id, [{ ...segment, ...contentOf({ ...segment, text }) }]);
}

test('a search finds just what reading every segment would, however the text has changed', async () => {
  using space = workspace();
  const { project } = space;
  const write = story(project, 'story');
  const letters = fc.constantFrom(...'aáAbł ²’-.1\u0301\u00ad');
  const text = (maxLength: number) => fc.string({ unit: letters, minLength: 1, maxLength });
  const options = fc.record({ diacritics: fc.boolean(), wholeWords: fc.boolean() });
  const agrees = fc.property(text(12), text(2), options, (written, query, own) => {
    // Neither a space nor an accent alone is looked for.
    fc.pre(!!fold(query, own).trim() && !/^\p{M}/u.test(query));
    write(written);
    const found = search([project.vault], query, own, 9).hits.flatMap(({ ranges }) => ranges[0]);
    assert.deepEqual(found, findMatches(written, query, own));
  });
  project.vault.db.exec('BEGIN'); // spares the disk a thousand commits
  await fc.assert(agrees, { seed: 1, numRuns: 1000 });
});

test('a search follows what another process writes, bins and closes', () => {
  using space = workspace();
  using other = openProject(space.project.folder);
  const write = story(space.project, 'story');
  const found = () => search([space.project.vault], 'oka', {}, 9).hits.length;
  const changes = [
    () => write('aba'),
    () => write('oka', other),
    () => setBinned(other.vault, 'story', true),
    () => setBinned(other.vault, 'story', false),
    () => other.vault.db.exec("UPDATE recordings SET not_before = '9999-01-01'"),
  ];
  const counts = changes.map((change) => {
    change();
    return found();
  });
  assert.deepEqual(counts, [0, 1, 0, 1, 0]);
});

test('the dictionary finds a word behind a soft hyphen, and in another spelling', () => {
  using space = workspace();
  const { project } = space;
  story(project, 'one')('Sha\u00adba oka.');
  story(project, 'two')('xaba');
  story(project, 'three')('shabani');
  changeSpelling(project, { tables: [{ from: 'old', to: '', rules: 'x > sh' }] });
  setDetails(project.vault, 'two', { spelling: 'old' });
  assert.deepEqual(
    listWords(project).map(({ word, count }) => `${word} ${count}`),
    ['oka 1', 'shaba 2', 'shabani 1'],
  );
  assert.deepEqual(
    lookUp(project, ['shaba'], false)
      .examples.map(({ recordingId }) => recordingId)
      .sort(),
    ['one', 'two'],
  );
});

test('finding recordings does not list a folder again for each of its files', () => {
  using space = workspace();
  for (let n = 0; n < 5; n++) {
    space.put(`in/${n}.wav`, wav(n, 1));
    space.put(`in/${n}.eaf`, elanFile([{ id: 'tx', rows: [[0, 500, 'aba']] }]));
  }
  const list = test.mock.fn(disk.list);
  const { recordings } = findRecordings([`${space.folder}/in`], { ...disk, list });
  assert.deepEqual([recordings.filter((own) => own.audioPath && own.eafPath).length, list.mock.callCount()], [5, 2]);
});
