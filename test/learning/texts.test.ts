import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { test } from 'node:test';
import * as fc from 'fast-check';
import Papa from 'papaparse';
import { storeWords } from '../../core/editing/heard-words.ts';
import { worthCorrecting } from '../../core/learning/worth-correcting.ts';
import { listRecordings } from '../../core/project/recordings.ts';
import { appendRevisions, contentOf, unmarked } from '../../core/project/segments.ts';
import { vocabulary } from '../../core/search/vocabulary.ts';
import { readWriting } from '../../core/texts/read.ts';
import { addText, writingOf } from '../../core/texts/texts.ts';
import type { CommunityModel } from '../../native-models/community-model.ts';
import { calibrate, chanceOf, usualWeights } from '../../native-models/decoding/confidence.ts';
import { decoderFor, type Writing } from '../../native-models/decoding/decoder.ts';
import { favouring } from '../../native-models/decoding/known-words.ts';
import { Random } from '../../native-models/training/random.ts';
import { Units } from '../../native-models/units.ts';
import { startServer, until } from '../app/server.ts';
import { openWindow } from '../app/window.ts';
import { guarded } from '../circles/guarded.ts';
import { elanFile, segment } from '../formats/elan-files.ts';
import { wav, workspace } from '../project/workspace.ts';

const words = ['ŋoba', "k'oké", 'abako'];
const glosses = ['river, stream', 'the "old" house', 'child'];

test('a word list gives the same words however it was saved, or says what is unclear', async () => {
  using space = workspace();
  const read = (name: string, text: string | Buffer, column?: string) =>
    readWriting(space.project, name, Buffer.from(text), column);
  const rows = words.map((word, i) => [`${i + 1}`, glosses[i]!, word]);
  assert.throws(() => read('a.csv', Papa.unparse(rows)), /which column has the words. Put the heading "Blorp"/);
  assert.deepEqual(read('a.csv', Papa.unparse(rows), '3'), words);
  space.put('story.wav', wav());
  await space.bring(space.put('story.eaf', elanFile([{ id: 'tx', rows: [[0, 2000, "oké ŋoba k'o abak"]] }])));
  const forms = fc.record({
    delimiter: fc.constantFrom(',', ';', '\t'),
    newline: fc.constantFrom('\n', '\r\n'),
    above: fc.constantFrom(
      [],
      [['no', 'English', ' BLORP']],
      [['Words from the coast'], [''], ['no', 'gloss', 'Headword']],
    ),
    quotes: fc.boolean(),
    encoding: fc.constantFrom('utf8', 'utf16le' as const),
    form: fc.constantFrom('NFC', 'NFD'),
  });
  const property = fc.property(forms, ({ above, encoding, form, ...config }) => {
    const text = `\ufeff${Papa.unparse([...above, ...rows, ['', '', '']], config)}`.normalize(form);
    assert.deepEqual(read('a.CSV', Buffer.from(text, encoding)), words);
  });
  await fc.assert(property, { seed: 1 });
  assert.deepEqual(read('a.csv', `word\n${words.join('\n')}`), words);
  assert.deepEqual(read('a.txt', rows.map((row) => row.join('\t')).join('\n')), words);
  assert.deepEqual(read('a.txt', 'Ŋoba, abako.  Abako!\r\n\r\n12\r\nabako'), ['ŋoba abako', 'abako']);
  assert.throws(() => read('a.txt', Buffer.from('oké', 'latin1')), /Save it as UTF-8/);
  assert.deepEqual(read('a.csv', "word,n\r\nŋoba,1\nk'oké,2\rabako,3"), words);
  assert.throws(() => read('a.csv', 'word,n\n"aba,1\noka,2'), /row 2 is not closed/);
  assert.throws(() => read('a.docx', 'PK'), /save this as a \.txt/);
  assert.throws(() => read('a.csv', 'a,b\n1,2', 'lx'), /no column is headed "lx"/);
});

test('a LIFT dictionary gives its headwords, variants and examples, and no gloss, affix or deleted entry', () => {
  using space = workspace();
  const form = (text: string, lang = 'qaa') => `<form lang="${lang}"><text>${text}</text></form>`;
  const head = (text: string) => `<lexical-unit>${form(text)}</lexical-unit>`;
  const file = `<lift><entry><lexical-unit>${form('ŋoba')}${form('ŋɔba', 'qaa-fonipa')}</lexical-unit><variant>${form('noba')}</variant>
    <sense><gloss lang="en"><text>river</text></gloss><subsense><example>${form('Ŋoba <span>oké</span>.')}
    <translation>${form('A river.', 'en')}</translation></example></subsense></sense></entry>
    <entry>${head('abako')}</entry><entry dateDeleted="2020">${head('gone')}</entry>
    <entry>${head('ka')}<trait name="morph-type" value="suffix"/></entry></lift>`;
  assert.deepEqual(readWriting(space.project, 'a.lift', Buffer.from(file)), ['ŋoba', 'abako', 'noba', 'ŋoba oké']);
});

test('a word that is written down, or asked for, wins where the sound leaves room, and is trusted more', () => {
  const units = new Units().extendedBy(['abkoé']);
  const model = { units, sentences: ['aba oko', 'oka ba', 'abo ké'] } as CommunityModel;
  /** Each letter is heard as the first of its pair, with this chance, or else as the second. */
  function heard(chance: number, writing?: Writing) {
    const rows = ['kk', 'oo', 'bb', 'aé', 'kk', 'oo'].flatMap(([first, second]) => [
      units.symbols.map((symbol) =>
        Math.log(1e-6 + (symbol === first ? chance : 0) + (symbol === second ? 1 - chance : 0)),
      ),
      units.symbols.map((symbol) => (symbol ? -14 : 0)),
    ]);
    return decoderFor(model, writing).read({
      data: Float32Array.from(rows.flat()),
      shape: [rows.length, units.symbols.length],
    }).words[0]!;
  }
  const [listed, wanted] = [
    { sentences: ['kobéko', 'zzz'], wanted: [] },
    { sentences: ['kobéko'], wanted: ['kobéko'] },
  ];
  assert.deepEqual(
    [heard(0.9), heard(0.9, listed), heard(0.9998, listed), heard(0.9998, wanted)].map(({ text }) => text),
    ['kobako', 'kobéko', 'kobako', 'kobéko'],
  );
  assert.ok(heard(0.9, { sentences: ['kobako'], wanted: [] }).confidence > heard(0.9).confidence);
});

test('only a whole known word keeps its reward', async () => {
  const word = fc.array(fc.integer({ min: 2, max: 4 }), { minLength: 1, maxLength: 4 });
  const flat = { start: 0, next: () => ({ state: 0, logProbability: 0 }) };
  const property = fc.property(fc.array(word), fc.array(word, { minLength: 1 }), (known, said) => {
    const steering = favouring(
      flat,
      known.map((own) => [own, own.length]),
      5,
    );
    let [state, total] = [steering.start, 0];
    for (const label of said.flatMap((own) => [...own, 1])) {
      const next = steering.next(state, label);
      [state, total] = [next.state, total + next.logProbability];
    }
    const expected = said.filter((own) => known.some((other) => `${other}` === `${own}`)).flat().length;
    assert.ok(Math.abs(total - expected) < 1e-9);
  });
  await fc.assert(property, { seed: 1 });
});

test('confidence comes to match how often words are right, and with no words stays as usual', () => {
  const random = new Random(1);
  const truth = usualWeights.with(0, -1).with(2, 0.3);
  const all = Array.from({ length: 1500 }, () => {
    const signs = [
      1,
      random.between(-2, 2),
      random.below(2),
      random.between(0, 3),
      random.between(0, 2),
      random.between(0, 3),
      random.between(-3, 3),
      random.below(3),
      random.next(),
    ];
    return { signs, isRight: random.next() < chanceOf(signs, truth) };
  });
  const gap = (weights: number[]) =>
    all.reduce((sum, { signs }) => sum + Math.abs(chanceOf(signs, weights) - chanceOf(signs, truth)), 0) / all.length;
  assert.ok(gap(calibrate(all)) < 0.03 && gap(usualWeights) > 0.1, `${gap(calibrate(all))}`);
  assert.deepEqual(calibrate([]), usualWeights);
});

test("a circle's texts steer only its own drafts, and complete words only while it is open", async () => {
  using space = await guarded();
  addText(space.project.vault, 'open.txt', ['aba']);
  addText(space.circle().vault, 'secret.txt', ['kozoko']);
  assert.deepEqual(
    [space.project, space.circle()].map((place) => writingOf(place).sentences),
    [['aba'], ['aba', 'kozoko']],
  );
  assert.deepEqual(vocabulary(space.access.all).words, ['aba', 'kozoko']);
  space.lock();
  assert.deepEqual(vocabulary(space.access.all).words, ['aba']);
});

test('the learning screen takes texts and words, and points to the most doubtful drafts', async () => {
  using space = workspace();
  const { project } = space;
  for (const [i, title] of ['clear', 'muddy'].entries()) {
    await space.bring(space.put(`${title}.wav`, wav(i + 1)));
    const [{ id }, own] = [listRecordings(project.vault).find((other) => other.title === title)!, randomUUID()];
    appendRevisions(project, id, [{ ...contentOf(segment(0, 9, 'aba', { draft: true })), ...unmarked, id: own }]);
    storeWords(
      project.vault,
      id,
      own,
      'aba',
      Array(40).fill({ start: 0, end: 1, text: 'aba', confidence: i ? 0.25 : 0.75 }),
    );
  }
  assert.deepEqual(
    worthCorrecting(project).map(({ title, doubt }) => [title, doubt]),
    [
      ['muddy', 0.75],
      ['clear', 0.25],
    ],
  );

  await using server = await startServer({ project: project.folder });
  await using app = await openWindow(`${server.address}#/learning`);
  const choose = (path: string) => app.page.locator('input[accept*=lift]').setInputFiles(path);
  await choose(space.put('empty.txt', '12'));
  await app.sees('there are no words in this file');
  await choose(space.put('Liste de mots.csv', `mot;sens\n${words.join(';x\n')};y`));
  await app.sees('Words: 3');
  await app.page.getByLabel('Single words').fill('Ébo, Okaba');
  await app.page.keyboard.press('Tab');
  await until(() => writingOf(project).wanted.join() === 'ébo,okaba');
  await app.sees('About 75% of the words may be wrong');
  await app.isAccessible();
  await app.button('Remove Liste de mots.csv').click();
  await until(() => writingOf(project).sentences.join() === 'ébo,okaba');
});
