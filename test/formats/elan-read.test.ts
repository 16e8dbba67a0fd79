import assert from 'node:assert/strict';
import { test } from 'node:test';
import { elanFile, type Row, read, type TierSpec } from './elan-files.ts';

const rows: Row[] = [
  [0, 1000, 'the café opens'],
  [1500, 3000, 'then it rains'],
];
const retold = (...texts: string[]) => rows.map(([start, end], i): Row => [start, end, texts[i]!]);
const plain = elanFile([{ id: 'tx', rows }]);
const choice = (tiers: TierSpec[]) =>
  read(elanFile(tiers)).choice.map((c) => [c.speaker, c.tier, ...c.translationTiers]);
const times = (content: string) => read(content).segments.map(({ start, end }) => [start, end]);

test('finds the text below a tier of numbers, and its translation below that', () => {
  const tiers: TierSpec[] = [
    { id: 'A', speaker: 'Ann', rows: retold('story_001', 'story_002') },
    { id: 'add_comments', parent: 'A', rows: ['wind on the microphone', ''] },
    { id: 'B', parent: 'A', rows: ['the café opens', 'then it rains'] },
    { id: 'French', parent: 'B', rows: ['le café ouvre', 'puis il pleut'] },
  ];
  assert.deepEqual(choice(tiers), [['Ann', 'B', 'French']]);
  assert.deepEqual(read(elanFile(tiers)).segments[1]!.translations, [{ language: 'fr', text: 'puis il pleut' }]);
});

test('tells speakers apart by tier name, and leaves out notes, gestures and a phonetic copy', () => {
  const tiers: TierSpec[] = [
    { id: 'Ann-speech', rows },
    { id: 'Bob', rows: [[1000, 1400, 'oh']] },
    { id: 'IPA', rows: retold('ðə', 'ðɛn') },
    { id: 'Notes', rows: [[0, 3000, 'a dog barks']] },
    { id: 'gesture', rows: [[0, 500, 'points']] },
  ];
  assert.deepEqual(choice(tiers), [
    ['Ann', 'Ann-speech'],
    ['Bob', 'Bob'],
  ]);
});

test('takes a top tier that repeats the speech in a named language as its translation', () => {
  const tiers = [
    { id: 'Spanish', rows: retold('el café abre', 'luego llueve') },
    { id: 'Blorp', rows },
  ];
  assert.deepEqual(choice(tiers), [[null, 'Blorp', 'Spanish']]);
});

test('does not mistake words with tone numbers for numbering', () => {
  const { segments } = read(elanFile([{ id: 'default', rows: retold('zop53', 'blee21') }]));
  assert.equal(segments[0]!.text, 'zop53');
});

test('gives times and speakers when nothing is written yet', () => {
  for (const blank of [retold('', ''), retold('001', '002')]) {
    const { segments } = read(elanFile([{ id: 'default', speaker: 'Ann', rows: blank }]));
    assert.deepEqual(
      segments.map(({ end, speaker, text }) => [end, speaker, text]),
      [
        [1, 'Ann', ''],
        [3, 'Ann', ''],
      ],
    );
  }
});

test('follows an override, and lists the tiers when it names none of them', () => {
  const file = elanFile([
    { id: 'tx', rows },
    { id: 'notes', parent: 'tx', rows: ['one', 'two'] },
  ]);
  const [first] = read(file, { tiers: ['notes', 'in another file'], translationTiers: ['tx'] }).segments;
  assert.deepEqual([first!.text, first!.translations![0]!.text], ['one', 'the café opens']);
  assert.throws(() => read(file, { tiers: ['xt'] }), /story\.eaf: there is no tier "xt"\. Its tiers are "tx", "notes"/);
});

test('reads time slots in any order', () => {
  const reversed = plain.replace(/(?<=<TIME_ORDER>).*(?=<\/TIME_ORDER>)/s, (all) => all.split('\n').reverse().join(''));
  assert.deepEqual(times(reversed), times(plain));
});

test('shares the time around an unaligned slot evenly, and says so', () => {
  const file = plain.replace(' TIME_VALUE="1000"', '').replace('REF1="ts3"', 'REF1="ts2"');
  assert.deepEqual(times(file).flat(), [0, 1.5, 1.5, 3]);
  assert.equal(read(file).estimated, 2);
});

test('joins a symbolic subdivision in the order of its links', () => {
  const file = elanFile([
    { id: 'tx', rows },
    { id: 'words', parent: 'tx', rows: ['second', 'first'] },
  ])
    .replace('ANNOTATION_REF="a0_0"', 'ANNOTATION_REF="a0_0" PREVIOUS_ANNOTATION="a1_1"')
    .replace('ANNOTATION_REF="a0_1"', 'ANNOTATION_REF="a0_0"');
  assert.equal(read(file, { tiers: ['words'] }).segments[0]!.text, 'first second');
});

test('reads a byte-order mark, UTF-16 and a declared encoding', () => {
  for (const bytes of [
    Buffer.from(`\ufeff${plain}`),
    Buffer.from(`\ufeff${plain.replace('UTF-8', 'UTF-16')}`, 'utf16le'),
    Buffer.from(plain.replace('UTF-8', 'ISO-8859-1'), 'latin1'),
  ]) {
    assert.equal(read(bytes).segments[0]!.text, 'the café opens');
  }
});

const withEntity = (declarations: string) =>
  plain.replace('?>', `?><!DOCTYPE ANNOTATION_DOCUMENT [${declarations}]>`).replace('rains', '&b;');
const circle = [
  { id: 'a', parent: 'b', rows: [] },
  { id: 'b', parent: 'a', rows: [] },
];
const refused: [what: string, content: string | Buffer, cause: RegExp][] = [
  ['an empty file', '', /empty/],
  ['a file cut short', plain.slice(0, -40), /broken or cut short.*line \d+/],
  ['other XML', '<html/>', /not an ELAN file/],
  ['bytes that are not its encoding', Buffer.from(plain, 'latin1'), /encoding/],
  ['entities that would expand', withEntity('<!ENTITY a "ha"><!ENTITY b "&a;&a;&a;">'), /entity/],
  ['absurd nesting', '<a>'.repeat(100_000), /nested too deeply/],
  ['tiers that are their own ancestors', elanFile(circle), /circle/],
  ['a time that is no number', plain.replace('"1500"', '"soon"'), /ts3 holds "soon"/],
  ['a missing time slot', plain.replace('REF1="ts3"', 'REF1="ts9"'), /lost its time slot ts9/],
  ['times in video frames', plain.replace('milliseconds', 'PAL-frames'), /PAL-frames/],
];
for (const [what, content, cause] of refused) {
  test(`refuses ${what} in one line that names the file`, () => {
    assert.throws(() => read(content), { name: 'Problem', message: /^story\.eaf: [^\n]+$/ });
    assert.throws(() => read(content), cause);
  });
}
