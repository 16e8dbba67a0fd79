import assert from 'node:assert/strict';
import { hash, randomUUID } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { strFromU8, unzipSync } from 'fflate';
import { chromium } from 'playwright-core';
import { deposit } from '../../core/deposit/archive.ts';
import { exportDataset } from '../../core/deposit/dataset.ts';
import { exportDictionary } from '../../core/dictionary/export.ts';
import { setMeaning } from '../../core/dictionary/meanings.ts';
import { applyEdit } from '../../core/editing/edits.ts';
import { evaluate } from '../../core/evaluation/evaluate.ts';
import { readLift } from '../../core/formats/lift.ts';
import { readXml } from '../../core/formats/xml.ts';
import { recordConsent } from '../../core/guardianship/consent.ts';
import { setNotice } from '../../core/guardianship/protocols.ts';
import { receiveModel } from '../../core/learning/hand-over.ts';
import { learn } from '../../core/learning/learn.ts';
import { type LessonRequest, makeLesson } from '../../core/lessons/make.ts';
import { cleanPicture } from '../../core/lessons/picture-file.ts';
import { setPicture } from '../../core/lessons/pictures.ts';
import { encodeClips } from '../../core/lessons/sound.ts';
import { worksheetBlocks } from '../../core/lessons/worksheets.ts';
import { exportProject } from '../../core/project/export.ts';
import { listRecordings } from '../../core/project/recordings.ts';
import { readSegments } from '../../core/project/segments.ts';
import { Database } from '../../core/sqlite.ts';
import { sayIn } from '../../core/text/phrases.ts';
import { findBrowser } from '../../scripts/find-browser.ts';
import { until } from '../app/server.ts';
import { samplesOf } from '../engine/speech.ts';
import { writeTinyW2vBert } from '../engine/tiny-models.ts';
import { newFolder } from '../formats/elan-files.ts';
import { quickRecipe as recipe, writeRecording } from '../learning/tone-language.ts';
import { workspace } from '../project/workspace.ts';

const base = writeTinyW2vBert(join(newFolder(), 'base'));
const space = workspace({ base, layer: 1 });
const { access, project } = space;
writeRecording(join(space.folder, 'in'), 'long', { seed: 1, seconds: 115, speakers: ['Cy'] });
const rows = writeRecording(join(space.folder, 'in'), 'story', { seed: 2, seconds: 16 });
await space.bring(join(space.folder, 'in'));
await learn(project, { recipe });
const { id } = listRecordings(project.vault).find(({ title }) => title === 'story')!;
const segments = readSegments(project.vault, id);
const changes = segments.map((own, i) => ({
  id: own.id,
  translations: [{ language: 'en', text: `<i>Meaning</i> ${i}` }],
  ...(i === 2 && { text: 'unchecked', draft: true }),
}));
applyEdit(project, id, { id: randomUUID(), changes }, 'Kay');
const png = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==',
  'base64',
);
setPicture(project.vault, segments[0]!.id, { name: 'a.png', bytes: png });
setMeaning(project, 'aba', { language: 'en', text: '=water' }, 'Kay');
setNotice(access, 'Ben', 'Ben has passed away.');

const where = () => ({ folder: newFolder(), to: 'Class', locale: 'en' as const });
const make = (more: Partial<LessonRequest>) =>
  makeLesson(access, { id, lesson: 'readAlong', format: 'html', paper: 'a4', ...where(), ...more });
const credit = /Speakers: Ann, Ben.*Ask them first/s;

test('nothing is made without consent for teaching', async () => {
  const { folder } = where();
  await assert.rejects(make({ folder }), /story: left out: no consent from Ann, Ben/);
  assert.deepEqual(
    [(await exportDictionary(access, { ...where(), folder })).folder, readdirSync(folder)],
    [undefined, []],
  );
  for (const speaker of ['Ann', 'Ben'])
    recordConsent(access, { speaker, uses: { teaching: true, archive: true }, form: 'spoken' });
});

test('a clip is where its time says, in the stream and alone', async () => {
  const clips = segments.slice(0, 3).map((own) => ({ ...own, recordingId: id }));
  const [sound, path] = [await encodeClips(project.vault, clips), join(newFolder(), 'a.mp3')];
  const onset = (samples: Float32Array, from = 0) =>
    samples.findIndex((sample, i) => i >= 16000 * from && Math.abs(sample) > 0.1) / 16000;
  const wanted = onset(await samplesOf(join(space.folder, 'in/story.wav')), clips[2]!.start);
  writeFileSync(path, sound.bytes);
  assert.ok(
    Math.abs(onset(await samplesOf(path), sound.timeOf(clips[2]!, clips[2]!.start)) - sound.timeOf(clips[2]!, wanted)) <
      0.04,
  );
  writeFileSync(path, sound.alone(clips[2]!));
  const alone = await samplesOf(path);
  assert.ok(
    Math.abs(onset(alone) - (wanted - clips[2]!.start) - 0.1) < 0.05 &&
      alone.length / 16000 > clips[2]!.end - clips[2]!.start + 0.1,
  );
});

test('a read-along and the dictionary work on a phone with no network', async () => {
  const [path, { folder }] = [await make({}), await exportDictionary(access, where())];
  await using browser = await chromium.launch({ executablePath: findBrowser() });
  const page = await browser.newPage({ viewport: { width: 360, height: 700 }, offline: true });
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(error.message)).on('console', (message) => faults.push(message.text()));
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  await page.goto(pathToFileURL(path).href);
  const text = await page.locator('body').innerText();
  assert.match(text, credit);
  assert.match(text, /passed away.*<i>Meaning<\/i> 0/s);
  assert.doesNotMatch(text, /unchecked/);
  assert.ok(await page.evaluate('document.body.scrollWidth <= innerWidth && document.images[0].naturalWidth === 1'));
  await button('Play').click();
  await page.locator('.line:nth-child(2) .lit').waitFor();
  await button('Slow').click();
  await page.locator('[data-timed]').last().click();
  await page.locator('.line:last-child .lit').waitFor();
  await page.locator('.lit').waitFor({ state: 'detached' });
  await button('Translation').click();
  assert.equal(await page.getByText('Meaning</i> 0').isVisible(), false);
  await button('Practise').click();
  for (const answer of await page.locator('#answers button').all()) await answer.click();
  assert.equal(await page.locator('#answers [aria-pressed]').count(), 1);

  await page.goto(pathToFileURL(join(folder!, 'dictionary.html')).href);
  await page.getByLabel('Search').fill('WATER');
  const entry = page.locator('article:visible');
  assert.deepEqual([await entry.locator('h2').allInnerTexts(), await entry.getByText('Cy').count()], [['aba'], 0]);
  await entry.getByRole('button').first().click();
  await until(() => page.evaluate('audio.currentTime > 0.1'));
  assert.deepEqual(faults, []);
  assert.match(readFileSync(join(folder!, 'dictionary.csv'), 'utf8'), /\naba,\d+," =water",.*audio\/\d+\.mp3/);
  assert.ok(readLift('', readFileSync(join(folder!, 'dictionary.lift')), 'und').includes('aba'));
});

test('a book has an overlay for each word, and a deck a card for each line and each word with a meaning', async () => {
  const book = unzipSync(readFileSync(await make({ format: 'epub' })));
  for (const [name, bytes] of Object.entries(book)) if (/\.(xhtml|smil|opf|xml)$/.test(name)) readXml(name, bytes);
  const words = rows.toSpliced(2, 1).flatMap((row) => row[2].split(' '));
  assert.deepEqual(
    [Object.keys(book)[0], strFromU8(book['book/story.smil']!).split('<par>').length - 1],
    ['mimetype', words.length],
  );
  assert.match(strFromU8(book['book/terms.xhtml']!), credit);

  const deck = unzipSync(readFileSync(await make({ lesson: 'flashcards', format: 'apkg', drafts: true })));
  const notes = new Database(Buffer.from(deck['collection.anki2']!))
    .prepare<[], string>('SELECT flds FROM notes')
    .pluck()
    .all();
  assert.equal(notes.length, rows.length + 1);
  assert.match(notes[1]!, /&lt;i&gt;Meaning.*\[sound:voicekeep-\w+\.mp3\].*<img.*drafted by a machine/s);
  assert.ok(Object.values(JSON.parse(strFromU8(deck.media!))).includes(/sound:(.*?)\]/.exec(notes[0]!)![1]));
});

test('paper lessons are A4 or Letter with their font inside, and a letter that the font lacks is refused', async () => {
  for (const [lesson, paper, box] of [
    ['booklet', 'a4', '595.28 841.89'],
    ['worksheets', 'letter', '612 792'],
  ] as const) {
    assert.match(
      readFileSync(await make({ lesson, paper, format: 'pdf' }), 'latin1'),
      new RegExp(`MediaBox \\[0 0 ${box}\\].*FontFile2`, 's'),
    );
  }
  const files = unzipSync(readFileSync(await make({ lesson: 'booklet', paper: 'letter', format: 'docx' })));
  assert.match(strFromU8(files['word/document.xml']!), /<w:drawing>.*Speakers: Ann, Ben.*w:w="12240"/s);
  setNotice(access, 'Ben', '漢');
  await assert.rejects(make({ lesson: 'booklet', format: 'pdf' }), /font has no "漢"/);
});

test("a worksheet's key answers its exercises", () => {
  const lines = rows.map(([, , text], i) => ({ text, isOwn: true, translations: [{ language: 'en', text: `m${i}` }] }));
  const blocks = worksheetBlocks(lines, sayIn('en'));
  const keyAt = (name: string) => blocks.findIndex((own) => own.kind === 'heading' && own.text === `Answers: ${name}`);
  const answer = (name: string, i: number) =>
    (blocks[keyAt(name) + 1 + i] as { text: string }).text.replace(/^\d+\. /, '');
  const gaps = blocks.flatMap((own) => (own.kind === 'line' && own.text.includes('___') ? own.text : []));
  assert.ok(
    gaps.length > 5 &&
      gaps.every((text, i) => rows.some((row) => row[2] === text.replace(/_+/, answer('Fill the gaps', i)))),
  );
  const pairs = blocks.filter((own) => own.kind === 'pair');
  assert.ok(pairs.length > 5 && keyAt('Word order') > 0 && keyAt('Dictation') > 0);
  for (const [i, { left }] of pairs.entries()) {
    const meaning = lines.find(({ text }) => left === `${i + 1}. ${text}`)!.translations[0]!.text;
    assert.ok(pairs.some(({ right }) => right === `${answer('Match', i)}. ${meaning}`));
  }
});

test('a picture loses what its camera wrote', () => {
  const note = Buffer.from('\0\0\0\x06tEXtXQMARK\0\0\0\0', 'latin1');
  assert.deepEqual(cleanPicture('a.png', Buffer.concat([png.subarray(0, 33), note, png.subarray(33)])), png);
  assert.throws(() => cleanPicture('a.gif', Buffer.from('GIF89a')), /not a JPEG or PNG/);
});

test('a deposit has what may be archived, with true checksums, and a training set what may teach', async () => {
  const { folder, leftOut } = await deposit(access, { ...where(), collection: 'AB1' });
  const listed = readFileSync(join(folder!, 'manifest-sha256.txt'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.split('  ') as [string, string]);
  for (const [sha256, path] of listed) assert.equal(hash('sha256', readFileSync(join(folder!, path))), sha256);
  assert.match(listed[0]![1], /^story_(\w{8})\/AB1-story_\1-A\.wav$/);
  assert.equal(listed[0]![0], hash('sha256', readFileSync(join(space.folder, 'in/story.wav'))));
  const graph: { '@id': string }[] = JSON.parse(readFileSync(join(folder!, 'ro-crate-metadata.json'), 'utf8'))[
    '@graph'
  ];
  assert.ok(listed.slice(0, 3).every(([, path]) => graph.some((own) => own['@id'] === path)));
  assert.deepEqual(
    leftOut.map(({ title }) => title),
    ['long'],
  );

  const set = (await exportDataset(access, { ...where(), only: [id] })).folder!;
  const clips = readdirSync(set, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.wav'));
  const [first] = readFileSync(join(set, 'train/metadata.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const row = rows.find((own) => own[2] === first.transcription)!;
  assert.deepEqual(
    [clips.length, (await samplesOf(join(set, 'train', first.file_name))).length],
    [rows.length - 1, 16 * (row[1] - row[0])],
  );
});

test('a model is handed over with its terms, drafts at once, and gives a related language a start', async () => {
  const { folder } = where();
  await Array.fromAsync(exportProject(access, { model: true, format: 'json', folder }));
  const name = readdirSync(folder).find((own) => own.endsWith('.safetensors'))!;
  using other = workspace({ language: 'Blorpish', base, layer: 1 });
  assert.match(
    receiveModel(other.project, name, readFileSync(join(folder, name))).received!.terms.join(),
    /Ask them first/,
  );
  writeRecording(join(other.folder, 'in'), 'theirs', {
    seed: 5,
    seconds: 125,
    words: ['aba', 'oka', 'koké', 'ba˥', 'ébo', 'baka'],
  });
  const { cer } = await evaluate(other.project, join(other.folder, 'in'), { onFailure: assert.fail });
  assert.ok(cer < 15, `${cer}`);
  await other.bring(join(other.folder, 'in'));
  // Two passes are too few to learn anything from nothing.
  assert.ok((await learn(other.project, { recipe: { ...recipe, epochs: 2 } })).model.heldBack!.cer < 5);
  await Array.fromAsync(exportProject(other.access, { format: 'txt', folder: join(other.folder, 'out') }));
  assert.match(readFileSync(join(other.folder, 'out/TERMS.html'), 'utf8'), /handed to this project: Blorp</);
});
