import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { readRuleTable } from '../../core/spelling/read-table.ts';
import { converter, parseRules } from '../../core/spelling/rules.ts';
import { conversion, usualSpelling } from '../../core/spelling/spellings.ts';

const convert = (rules: string, text: string) => converter(parseRules('rules', rules))(text);

test('the longest rule is used, once, and capitals, tags and punctuation carry over', () => {
  assert.equal(convert("ʃ > sh\ntʃ > ch\nh > j\nʔ > '", 'Tʃaʃ, haʔ [laughs] HAH'), "Chash, ja' [laughs] JAJ");
  assert.equal(convert('a > b\nb > a', 'abba'), 'baab');
});

test('a rule holds only in its context', () => {
  assert.equal(convert('k > qu / _ e i\nk > c', 'ke ka kí'), 'que ca quí');
  assert.equal(convert('ʔ > / # _\nb > p / _ #\nt > d / a _ a', '«ʔaʔab», batá áta.'), '«aʔap», badá áda.');
});

test('tone is dropped or rewritten, however its marks are composed', () => {
  for (const form of ['NFC', 'NFD']) assert.equal(convert('◌́ >\n◌̀ > ∅', 'xéxò xṍ'.normalize(form)), 'xexo xõ');
  assert.equal(convert('⁵³ > ◌̂\n⁵⁵ > ◌́', 'xa⁵³xo⁵⁵'), 'xâxó');
});

test('a table and its reverse give back any text, and rules that never fit change nothing', async () => {
  const text = fc.string({ unit: fc.constantFrom(..."aéʃŋk' .\n") });
  const property = fc.property(text, (own) => {
    assert.equal(convert('sh > ʃ\nng > ŋ', convert('ʃ > sh\nŋ > ng', own)), own);
    assert.equal(convert('z > y', own), own);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test('any text is rules, or is refused by its line', async () => {
  const property = fc.property(fc.string({ unit: fc.constantFrom(...'ak>/_# \n◌\u0301') }), (rules) => {
    try {
      assert.equal(typeof convert(rules, 'aká ka'), 'string');
    } catch (error) {
      assert.match(`${error}`, /rules: line \d+ is not a rule/);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test('a spreadsheet gives the same rules as typed lines', () => {
  const typed = parseRules('', 'ʃ > sh\nk > qu / _ e i\n◌́ >');
  for (const bytes of [
    Buffer.from('from,to,before,after\nʃ,sh,,\nk,qu,,e i\n\u0301,,,\n'),
    Buffer.from('\ufeffOur rules;;;\r\n\r\nTo;From;After;Before\r\nsh;ʃ;;\r\n;;;\r\nqu;k;"e, i";\r\n;◌́;;\r\n'),
    Buffer.from('\ufeffFROM\tTO\tAFTER\r\nʃ\tsh\r\nk\tqu\te i\r\n◌́\t\r\n', 'utf16le'),
  ]) {
    assert.deepEqual(parseRules('', readRuleTable('rules.csv', bytes)), typed);
  }
  assert.throws(() => readRuleTable('rules.csv', Buffer.from('ʃ,sh\n')), /rules.csv: put the headings/);
});

test('tables are chained, and only in their own direction', () => {
  const tables = [
    { from: 'IPA', to: '', rules: 'ʃ > sh' },
    { from: '', to: 'plain', rules: '◌́ >' },
  ];
  assert.equal(conversion({ ...usualSpelling, tables }, 'IPA', 'plain')?.('ʃá'), 'sha');
  assert.equal(conversion({ ...usualSpelling, tables }, 'plain', 'IPA'), undefined);
});
