import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { score } from '../../core/evaluation/score.ts';
import { chooseHeldBack } from '../../core/learning/held-back.ts';
import { spokenForm, Units } from '../../native-models/units.ts';

const seeded = { seed: 1, numRuns: 300 };
const anyText = fc.oneof(
  fc.string({ unit: 'grapheme' }),
  fc.string({ unit: fc.constantFrom(..."aE\u0301' -:?.\u00ad") }),
);

test('keeps apostrophes, hyphens, tone letters and marks, and drops punctuation', () => {
  assert.equal(spokenForm("  “Xa'xa, l’ xo-xo — XE\u0301!”\n"), "xa'xa l’ xo-xo xé");
  assert.equal(spokenForm('xa˥˩ xo⁵³ xu55 xiʔ xp̃a -'), 'xa˥˩ xo⁵³ xu55 xiʔ xp̃a');
  assert.equal(spokenForm('xa:xo: !xu ?xa xe? xo\u00adxo'), 'xa:xo !xu ?xa xe xoxo');
});

test('any text has one spoken form, which its units can write', async () => {
  const property = fc.property(anyText, (text) => {
    const spoken = spokenForm(text);
    assert.equal(spokenForm(spoken), spoken);
    assert.equal(spokenForm(text.normalize('NFD')), spoken);
    const units = new Units().extendedBy([spoken]);
    assert.equal(units.text(units.labels(spoken)), spoken);
  });
  await fc.assert(property, seeded);
});

test('new units leave the labels of the old as they were', () => {
  const first = new Units().extendedBy(['dc']);
  assert.deepEqual(first.extendedBy(['ab']).labels('dc'), first.labels('dc'));
});

test('error rates are all edits over the whole reference, in code points', () => {
  const pairs = [
    { reference: 'One two.', draft: 'one too' },
    { reference: '𐐨𐐩x', draft: '𐐨𐐪x y' },
  ];
  assert.deepEqual(score(pairs), { cer: 40, wer: 100, characters: 10, words: 3, segments: 2 });
});

test('every saying of a sentence is on one side of the split, and nothing learned is held back', async () => {
  const property = fc.property(
    fc.array(fc.tuple(fc.nat(150), fc.boolean()), { minLength: 200, maxLength: 300 }),
    (rows) => {
      const segments = rows.map(([n, spaced]) => ({ start: 0, end: 3, n, text: spaced ? `xá ${n}` : `xa${n}` }));
      const held = chooseHeldBack(segments, ({ n }) => n % 7 === 0);
      const sentences = new Set([...held].map(({ n }) => n));
      assert.ok(held.size > 0 && held.size <= 0.08 * segments.length);
      for (const segment of segments) assert.equal(held.has(segment), sentences.has(segment.n));
      assert.ok([...sentences].every((n) => n % 7));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 30 });
});
