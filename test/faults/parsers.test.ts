/** A little of what bench/fuzz.ts does, and each fault that it has found. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Timeline } from '../../core/audio/timeline.ts';
import { readTranscript } from '../../core/formats/elan/read.ts';
import { parseTranscript } from '../../core/formats/read.ts';
import { readRuleTable } from '../../core/spelling/read-table.ts';
import { elanFile, type Row } from '../formats/elan-files.ts';
import { tryDamaged } from './fuzz-case.ts';
import { parsers } from './parsers.ts';

const read = (name: string, content: string | Buffer) =>
  readTranscript(parseTranscript(name, Buffer.from(content))).segments.map(({ start, end, text }) => [
    start,
    end,
    text,
  ]);

test('thousands of lines at one moment are refused, and a crowded conversation is not', () => {
  const rows = (count: number) => Array.from({ length: count }, (): Row => [0, 0, 'aba']);
  const table = (count: number) => `start,end,text\n${rows(count).join('\n')}`;
  assert.throws(() => read('a.csv', table(20_000)), /a.csv: over 100 lines overlap at 0 s/);
  assert.throws(() => read('a.eaf', elanFile([{ id: 'tx', rows: rows(101) }])), /a.eaf: over 100 lines overlap/);
  assert.equal(read('a.csv', table(100)).length, 100);
});

test('times are read with their thousands set apart', () => {
  for (const end of ['1,204.5', '1.204,5', '1\u202f204,5', "1'204.5", '1204,5'])
    assert.deepEqual(read('a.csv', `start;end;text\n1,500;${end};aba`), [[1.5, 1204.5, 'aba']]);
  for (const [start, end] of [
    ['500', '1,500'],
    ['500', '1.500'],
    ['500.000', '1500.000'],
  ])
    assert.deepEqual(read('a.csv', `start_ms;end_ms;text\n${start};${end};aba`), [[0.5, 1.5, 'aba']]);
  assert.throws(() => read('a.csv', 'start,end,text\nn/a,2,aba'), /"n\/a" under "start" is not a time/);
});

test('text is never cut at a comma that was not quoted', () => {
  assert.throws(() => read('a.csv', 'start,end,text\n0,1,aba, oka\n1,2,obé'), /"0 1 aba {2}oka" has more cells/);
  assert.deepEqual(read('a.csv', 'start,end,text\n0,1,"aba, oka",\n'), [[0, 1, 'aba, oka']]);
  assert.deepEqual(read('a.csv', 'start, end, text\n0, 1, "aba, ""oka"""\n1, 2, "Obé" aba'), [
    [0, 1, 'aba, "oka"'],
    [1, 2, '"Obé" aba'],
  ]);
});

test("a subtitle's times never become the text of the one before", () => {
  const file = (times: string) => `1\n00:00:01,000 --> 00:00:02,000\naba\n\n2\n${times}\noka\n`;
  for (const arrow of ['–>', '—>', '->', '→', '-- >'])
    assert.deepEqual(read('a.srt', file(`00:00:03,000 ${arrow} 00:00:04,000`)), [
      [1, 2, 'aba'],
      [3, 4, 'oka'],
    ]);
  assert.throws(() => read('a.srt', file('00:00:03,OOO --> 00:00:04,000')), /the times on line 6/);
});

test('UTF-16 with no mark is refused, and not read as spaced letters', () => {
  assert.throws(() => read('a.txt', Buffer.from('aba oka', 'utf16le')), /Save it as UTF-8/);
});

test('a remark under a table of rules is not a rule that deletes', () => {
  assert.throws(() => readRuleTable('a.csv', Buffer.from('from,to\nʃ,sh\nend')), /"end" has no cell under "to"/);
  assert.equal(readRuleTable('a.csv', Buffer.from('from,to\nʃ,sh\nʔ,')), 'ʃ > sh\nʔ >');
});

test('a long run of carriage returns in XML takes no time', () => {
  const file = elanFile([{ id: 'tx', rows: [[0, 1000, 'aba']] }]).replace('<TIER', `${'\r'.repeat(5e5)}<TIER`);
  const began = process.cpuUsage();
  assert.deepEqual(read('a.eaf', file), [[0, 1, 'aba']]);
  assert.ok(process.cpuUsage(began).user < 3e6);
});

test('a clock that jumps at every packet adds one gap of silence, and all the sound is kept', () => {
  const timeline = new Timeline(1000, () => {});
  const piece = { channels: [new Float32Array(20)], sampleRate: 1000, length: 20, cutoff: undefined };
  const all = Array.from({ length: 500 }, (_, i) => [...timeline.add({ ...piece, start: 3000 * i })]).flat();
  const { number = [], object = [] } = Object.groupBy([...all, ...timeline.finish()], (own) => typeof own);
  assert.deepEqual([number, object.length], [[2_999_980], 500]);
});

const found: Record<string, number[]> = {
  pictures: [10_029],
  safetensors: [126, 229],
  labels: [],
  pytorch: [],
  rules: [],
};
for (const [kind, seeds] of Object.entries(found)) {
  test(`damaged ${kind} are read, or refused with a message`, async () => {
    const parser = await parsers[kind]!();
    for (const [name, sound] of Object.entries(parser.samples)) await parser.read(name, Buffer.from(sound));
    const outcomes = new Set<boolean>();
    for (const seed of [...seeds, ...Array(40).keys()]) outcomes.add(await tryDamaged(parser, seed));
    assert.ok(outcomes.has(false));
  });
}
