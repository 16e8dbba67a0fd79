/** On posteriors made from what was "said", with some letters misheard. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { alignLines } from '../../core/reading/align.ts';
import { doubtsIn, syllablesOf } from '../../core/reading/doubts.ts';
import { readPronunciations, wordsOf } from '../../core/reading/script.ts';
import { Ngram } from '../../native-models/decoding/ngram.ts';
import { type Frames, timeOf } from '../../native-models/reading/frames.ts';
import { spot } from '../../native-models/reading/spot.ts';
import { Random } from '../../native-models/training/random.ts';
import { Units } from '../../native-models/units.ts';

const units = new Units().extendedBy(['aeioáéíóbdgklmnpst-']);
const size = units.symbols.length;
const form = (word: string) => word;

/** Each sentence is an utterance, and the nth starts at 100n seconds. */
function said(sentences: string[], misheard = 0): Frames {
  const [random, rows, runs] = [new Random(1), [] as number[][], [] as Frames['runs']];
  const frame = (label: number, second = -1) =>
    rows.push(Array.from({ length: size }, (_, own) => (own === label ? 0 : own === second ? 30 : 120)));
  for (const [n, sentence] of sentences.entries()) {
    runs.push([rows.length, 100 * n]);
    for (const label of units.labels(sentence)) {
      frame(0);
      frame(random.between(0, 1) < misheard ? 2 + random.below(size - 2) : label, label);
      frame(0);
    }
  }
  return { costs: Uint8Array.from(rows.flat()), labels: size, runs };
}

function sentences(count: number, seed: number): string[] {
  const random = new Random(seed);
  const many = (most: number, make: () => string) => Array.from({ length: 2 + random.below(most) }, make);
  const word = () => many(2, () => 'bdgklmnpst'[random.below(10)]! + 'aeioáéíó'[random.below(8)]).join('');
  return Array.from({ length: count }, () => [word(), ...many(5, word)].join(' '));
}

test('every line that was read is found, whatever was skipped or added', async () => {
  const places = fc.uniqueArray(fc.nat(59), { maxLength: 12 });
  const property = fc.property(fc.nat(), places, places, fc.nat(30), (seed, skipped, added, block) => {
    const all = sentences(60, seed);
    const isRead = (i: number) => !skipped.includes(i) && (i < 20 || i >= 20 + block);
    const [spoken, written] = [all.filter((_, i) => isRead(i)), all.filter((_, i) => !added.includes(i))];
    const { lines, added: extra } = alignLines(written, said(spoken, 0.12), units, { form });
    assert.deepEqual(
      lines.map(({ span }) => (span ? Math.floor(span.start / 100) : -1)),
      written.map((text) => spoken.indexOf(text)),
    );
    assert.ok(lines.every(({ span }) => !span || span.end - span.start < 10));
    assert.equal(extra.length > 0, added.some(isRead));
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
});

test('stray characters, an unread title and a misread word do not lose a line', () => {
  const text = ['*** 12 ***', 'Bado «kemi» 🙂 lopa§ 7.', 'sitá gonéka pilo mé', '漢'];
  const { lines } = alignLines(text, said(['bado kemi lopa', 'sitá dubatís pilo mé']), units, { form });
  assert.deepEqual(
    lines.map(({ words }) => words.map(({ written, isMisread }) => (isMisread ? `!${written}` : written)).join(' ')),
    ['', 'bado kemi lopa', 'sitá !gonéka pilo mé', ''],
  );
  assert.deepEqual(
    alignLines(text, said([]), units, { form }).lines.filter(({ span }) => span),
    [],
  );
});

test('a line of thousands of words is followed in pieces', () => {
  const spoken = sentences(300, 1);
  const [line] = alignLines([spoken.join(' ')], said(spoken, 0.1), units, { form }).lines;
  assert.deepEqual([line!.skipped, Math.floor(line!.span!.end / 100)], [[], 299]);
});

test('the sound chooses among pronunciations, and a reading unlike the others is doubted', () => {
  const pronunciations = readPronunciations(
    'list.tsv',
    Buffer.from('甲乙\tba-do\tbá-do\n甲\tmi\n丙\tke / ké\n丁\tlopa\n'),
  );
  assert.deepEqual(
    wordsOf('甲乙甲丙，丁。', form, pronunciations).map(({ written }) => written),
    ['甲乙', '甲', '丙', '丁'],
  );
  const spoken = ['bá-do ké lopa', 'bá-do ké lopa', 'ba-do ké lopa', 'bá-do ké lopa'];
  const { lines } = alignLines(Array(4).fill('甲乙丙丁'), said(spoken), units, { form, pronunciations });
  assert.deepEqual(
    lines.map(({ words }) => words.map(({ variants }) => variants[0]).join(' ')),
    spoken,
  );
  assert.deepEqual([...doubtsIn(lines.flatMap(({ words }) => words)).values()], [['ba']]);
  const headed = Buffer.from('Our list;;\nNotes;Pronunciation;Word\nrare;ke / ké;丙\n');
  assert.deepEqual([...readPronunciations('list.csv', headed)], [['丙', ['ke', 'ké']]]);
  assert.deepEqual(syllablesOf('ambáko'), ['am', 'bá', 'ko']);
});

test('a word is spotted where it was said, and ranked above a longer word that holds it', () => {
  const frames = said(['bado kemito lopa', 'sitá gonéka', 'pilo kemitosa', 'kemito']);
  const hits = spot(units.labels('kemito'), frames).sort((a, b) => b.score - a.score);
  assert.deepEqual(
    hits.map(({ from }) => Math.floor(timeOf(frames, from) / 100)),
    [0, 3, 2],
  );
});

test('the learned sentences decide where the sound does not, and never against it', () => {
  const pronunciations = readPronunciations('list.tsv', Buffer.from('丙\tka\tká\n'));
  const ngram = new Ngram([units.labels('lopa ká mi')], size);
  const choice = (spoken: string) =>
    alignLines(['lopa 丙 mi'], said([spoken]), units, { form, pronunciations, ngram }).lines[0]!.words[1]!.variants[0];
  assert.deepEqual([choice('lopa ko mi'), choice('lopa ka mi')], ['ká', 'ka']);
});
