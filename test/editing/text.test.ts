import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { placeWords } from '../../core/editing/place-words.ts';
import { clusters, findMatches, fold, type MatchOptions, replaceRanges } from '../../core/text/matching.ts';

const seeded = { seed: 7, numRuns: 300 };
const letters = fc.constantFrom(...'a A á a\u0301 ɛ ɛ\u0301 ɛ\u0303\u0300 ŋ Σ ς İ ł ˥ ⁵ ’ 한 कि 𐐀 ش'.split(' '), ' ');
const text = fc.string({ unit: letters, maxLength: 12 });
const options = fc.record({ diacritics: fc.boolean(), matchCase: fc.boolean() });
const found = (within: string, query: string, how?: MatchOptions) =>
  findMatches(within, query, how).map((range) => within.slice(...range));

test('finds a word with or without its diacritics, case and tone letters', () => {
  const line = 'Bɛ́lá bɛla ba⁵³ k’o Łan';
  assert.deepEqual(found(line, 'bɛla'), ['Bɛ́lá', 'bɛla']);
  assert.deepEqual(found(line, 'bɛla', { diacritics: true }), ['bɛla']);
  assert.deepEqual(found(line, 'bɛ́la\u0301', { diacritics: true }), ['Bɛ́lá']);
  assert.deepEqual(found(line, 'bɛ', { diacritics: true }), ['bɛ']);
  assert.deepEqual(
    ['ba', "k'o", 'lan'].flatMap((query) => found(line, query)),
    ['ba⁵³', 'k’o', 'Łan'],
  );
  assert.deepEqual(found("ko k'ko kok ko.", 'ko', { wholeWords: true }), ['ko', 'ko']);
  assert.deepEqual(found('कि कु', 'कि'), ['कि']);
});

test('a match is the query, lies on whole letters, and is seen by the index', async () => {
  await fc.assert(
    fc.property(text, text, text, options, (before, query, after, how) => {
      const whole = before + query + after;
      const ranges = findMatches(whole, query, how);
      assert.equal(ranges.length > 0, fold(query, how) !== '');
      for (const [i, [from, to]] of ranges.entries()) {
        assert.equal(fold(whole.slice(from, to), how), fold(query, how));
        assert.ok(from >= (ranges[i - 1]?.[1] ?? 0) && !/^\p{M}/u.test(whole.slice(to)));
      }
      const indexed = { diacritics: how.diacritics };
      assert.ok(fold(whole, indexed).includes(fold(query, indexed)));
      assert.equal(clusters(whole).join(''), whole);
    }),
    seeded,
  );
});

test('a replacement is taken as it is typed', () => {
  assert.equal(replaceRanges('aba aba', findMatches('aba aba', 'aba'), '$& $1'), '$& $1 $& $1');
});

test('words keep their times through an edit, and new ones fill the gap', () => {
  const heard = ['aba', 'oko', 'ébo'].map((word, i) => ({ text: word, start: 10 + i, end: 10.8 + i, confidence: 1 }));
  const words = placeWords('Aba, oka oka ébo!', { start: 9, end: 14 }, heard);
  assert.deepEqual(
    words.map(({ heard }) => heard?.text),
    ['aba', undefined, undefined, 'ébo'],
  );
  assert.deepEqual([words[1]!.start, words[2]!.end, words[3]!.start], [10.8, 12, 12]);
});

test('every word of any text gets a time in its segment, in order', async () => {
  await fc.assert(
    fc.property(text, text, (written, spoken) => {
      const heard = spoken.split(' ').map((word, i) => ({ text: word, start: i, end: i + 0.7, confidence: 1 }));
      const words = placeWords(written, { start: 1.2, end: 6 }, heard);
      assert.deepEqual(
        words.map(({ from, to }) => written.slice(from, to)),
        written.split(' ').filter(Boolean),
      );
      assert.ok(
        words.every(
          ({ start, end }, i) => start >= (words[i - 1]?.end ?? 1.2) - 1e-9 && start <= end && end <= 6 + 1e-9,
        ),
      );
    }),
    seeded,
  );
});
