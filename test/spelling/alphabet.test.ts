import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { scoreSounds } from '../../core/evaluation/sounds.ts';
import { lookAlikesIn } from '../../core/spelling/look-alikes.ts';
import { proposeAlphabet } from '../../core/spelling/propose.ts';
import { cuttingFor, unitSchemes } from '../../native-models/unit-schemes.ts';
import { spokenForm, Units } from '../../native-models/units.ts';

const wordsOf = (onsets: string[], rhymes: string[]) => onsets.flatMap((one) => rhymes.map((other) => one + other));
const alphabet = { vowels: ['a', 'o'], consonants: ['k', 'ng', 'x', "'"], tones: ['\u0301', '⁵³', '⁴⁴'] };

test('proposes letters, digraphs and tone marks, with the apostrophe as a consonant', () => {
  const syllables = wordsOf(['k', 'ch', "'", 'm'], ['a', 'á', 'ɛ', 'ɛ́']);
  assert.deepEqual(proposeAlphabet([...wordsOf(syllables, syllables), 'qa']), {
    vowels: ['a', 'ɛ'],
    consonants: ["'", 'c', 'ch', 'h', 'k', 'm'],
    tones: ['\u0301'],
  });
});

test('finds tones as superscripts, bars and plain numbers, and none in a date or one accented vowel', () => {
  const tonesOf = (...rhymes: string[]) => proposeAlphabet(wordsOf([...'kmxpt'], rhymes)).tones.sort();
  assert.deepEqual(tonesOf('a⁵³', 'o⁴⁴'), ['⁴⁴', '⁵³']);
  assert.deepEqual(tonesOf('a˥˩', 'o˧'), ['˥˩', '˧']);
  assert.deepEqual(tonesOf('a53', 'o214'), ['214', '53']);
  assert.deepEqual(tonesOf('a 1998', 'é', 'o'), []);
});

test('finds look-alikes, and offers the commonest', () => {
  assert.deepEqual(
    lookAlikesIn(["xa'a xo'o xa’o xʼa", 'xɛ xɛ xε']).map(({ rules }) => rules),
    ["’ > '\nʼ > '", 'ε > ɛ'],
  );
});

test('tags are not speech, but phonetic brackets and every apostrophe are', () => {
  assert.equal(spokenForm("[Laughs] 'xa <noise> xoʼ {cough} [ʔaŋ] ’xa’"), "'xa xoʼ ʔaŋ ’xa’");
});

test('each scheme cuts as it says', () => {
  const cut = unitSchemes.map((scheme) => cuttingFor(scheme, alphabet).cut('ngkáː xo⁵³').join('|').normalize());
  assert.deepEqual(cut, [
    'n|g|k|á|ː| |x|o|⁵|³',
    'ng|k|áː| |x|o|⁵|³',
    'ngk|áː| |x|o|⁵³',
    'n|g|k|á|ː| |x|o|⁵³',
    'ng|k|a|\u0301|ː| |x|o|⁵³',
  ]);
});

test('the units of any scheme write back any text', async () => {
  const texts = fc.array(fc.string({ unit: fc.constantFrom(..."aóngk'ː⁵³\u0301\u0303 -") }).map(spokenForm), {
    size: 'medium',
  });
  const property = fc.property(fc.constantFrom(...unitSchemes), texts, (scheme, some) => {
    const { cut, decomposed } = cuttingFor(scheme, alphabet);
    const units = new Units(undefined, decomposed).extendedBy(Array(8).fill(some).flat(), cut);
    for (const text of some) assert.equal(units.text(units.labels(text)), text);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test('a tone is one unit, scored apart from vowels and consonants', () => {
  const numbered = scoreSounds([{ reference: 'ka53 xo53', draft: 'ka53 xo44' }], { ...alphabet, tones: ['53', '44'] });
  assert.deepEqual([numbered.tones.error, numbered.vowels.error, numbered.consonants.error], [50, 0, 0]);
  assert.deepEqual(numbered.confusions, [{ said: '53', written: '44', count: 1 }]);

  const marked = scoreSounds([{ reference: 'ngá ko xá ka', draft: 'ká ká xá ka' }], alphabet);
  assert.deepEqual([marked.tones.error, marked.vowels.error, marked.consonants.error], [25, 25, 25]);
  assert.deepEqual(marked.byTone, [
    { tone: '◌́', error: 0, count: 2 },
    { tone: '◌', error: 50, count: 2 },
  ]);
});
