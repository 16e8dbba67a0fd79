import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { readAnnotations } from '../../core/import/read-annotations.ts';
import { listRecordings, openRecording } from '../../core/project/recordings.ts';
import { elanFile } from '../formats/elan-files.ts';
import { wav, workspace } from '../project/workspace.ts';

const linking = (url: string, more = '') =>
  elanFile([{ id: 'tx', rows: [[1000, 2000, 'hello']] }], `<MEDIA_DESCRIPTOR MEDIA_URL="${url}" ${more}/>`);

for (const [what, url, name] of [
  ['a Windows path', 'C:\\Users\\Ann\\take 1.wav', 'take 1.wav'],
  ['another extension and case', 'file:///gone/TAKE.WAV', 'take.mp3'],
  ['percent-encoding and another Unicode form', 'file:///gone/r%C3%A9cit%201.wav', 're\u0301cit 1.wav'],
  ['a bare percent sign', 'file:///gone/100% true.wav', '100% true.wav'],
  ['a relative link', '../sound/take.wav', '../sound/take.wav'],
  ["nothing but the ELAN file's name", 'file:///gone/ZOOM0001.wav', 'notes.wav'],
] as const) {
  test(`finds the audio through ${what}`, () => {
    using space = workspace();
    const audio = space.put(`in/${name}`, wav());
    assert.equal(readAnnotations(space.put('in/notes.eaf', linking(url))).mediaPath, audio);
  });
}

test('follows an absolute link, but not one written as a network share', () => {
  using space = workspace();
  const audio = space.put('far/take.wav', wav());
  assert.equal(readAnnotations(space.put('in/a.eaf', linking(`file://${audio}`))).mediaPath, audio);
  // POSIX would resolve the doubled slash to the same local file, which shows whether the link was tried.
  assert.equal(readAnnotations(space.put('in/a.eaf', linking(`/${audio}`))).mediaPath, undefined);
});

test('adds the TIME_ORIGIN of the medium that was found', () => {
  using space = workspace();
  space.put('film.mp4', '');
  const film = '<MEDIA_DESCRIPTOR MEDIA_URL="film.mp4" TIME_ORIGIN="2500"/></HEADER>';
  const file = linking('gone.wav', 'TIME_ORIGIN="100"').replace('</HEADER>', film);
  const [{ start, end } = assert.fail()] = readAnnotations(space.put('a.eaf', file)).segments;
  assert.deepEqual([start, end], [3.5, 4.5]);
});

test('keeps the audio and the ELAN file byte for byte', async () => {
  using space = workspace();
  const { vault } = space.project;
  space.put('take.eaf', linking('take.wav'));
  await space.bring(space.put('take.wav', wav(1, 200)));
  using audio = openRecording(vault, listRecordings(vault)[0]!.id);
  using elan = vault.read(vault.db.prepare('SELECT file FROM elan_versions').pluck().get() as string);
  assert.ok(wav(1, 200).equals(audio.read(0, audio.size)));
  assert.equal(Buffer.from(elan.read(0, elan.size)).toString(), linking('take.wav'));
});

test('takes an ELAN file that comes later without its audio, unless two recordings have the name', async () => {
  using space = workspace();
  await space.bring(space.put('card/take.wav', wav()));
  await space.bring(space.put('mail/notes.eaf', linking('file:///gone/take.wav')));
  assert.deepEqual(space.teaching(), ['hello']);
  await space.bring(space.put('other card/take.wav', wav(1)));
  const { failures } = await space.bring(space.put('mail/more.eaf', linking('file:///away/take.wav')));
  assert.match(failures[0]!, /more\.eaf: its audio, take\.wav, was not found/);
});

test('walks folders, passing over junk, circular links and the project itself', async () => {
  using space = workspace();
  for (const name of ['.DS_Store', '._take.wav', '._take.eaf', 'take.pfsx', 'list.tsv']) space.put(`a/b/${name}`, 'x');
  space.put('a/b/take.WAV', wav());
  space.put('project/out/old.wav', wav(1));
  symlinkSync(space.folder, join(space.folder, 'a/loop'), 'junction');
  assert.deepEqual((await space.bring(space.folder)).failures, []);
  assert.equal(space.count('recordings'), 1);
});

test('names each bad file in one line and imports the rest, audio beside a broken ELAN file too', async () => {
  using space = workspace();
  space.put('in/a.wav', '');
  space.put('in/b.mp3', 'not audio at all');
  space.put('in/c.eaf', linking('c.wav').slice(0, 200));
  space.put('in/c.wav', wav());
  space.put('in/d.eaf', linking('d.wav'));
  space.put('in/d.wav', wav(1));
  const { failures } = await space.bring(join(space.folder, 'in'));
  const named = failures.map((line) => /^[^\n]+(\w\.\w{3}): [^\n]+$/.exec(line)?.[1]);
  assert.deepEqual(named.sort(), ['a.wav', 'b.mp3', 'c.eaf']);
  assert.deepEqual([space.count('recordings'), space.teaching()], [2, ['hello']]);
});

test('keeps what there is of audio that is cut short, and reports it as a failure', async () => {
  using space = workspace();
  const { failures } = await space.bring(space.put('take.wav', wav().subarray(0, 44 + 8000)));
  assert.match(failures.join(), /take\.wav: the file is cut short/);
  assert.equal(listRecordings(space.project.vault)[0]!.duration, 1);
});

test('a database that fills up takes none of the file, and takes all of it later', async () => {
  using space = workspace();
  const { db } = space.project.vault;
  space.put('take.wav', wav());
  const path = space.put('take.eaf', linking('take.wav').replace('hello', 'long '.repeat(9000)));
  db.pragma(`max_page_count = ${db.pragma('page_count', { simple: true })}`);
  assert.match((await space.bring(path)).failures[0]!, /take\.eaf: the disk is full/);
  assert.equal(space.count('segments'), 0);
  db.pragma('max_page_count = 100000');
  await space.bring(path);
  assert.equal(space.count('segments'), 1);
});
