import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { parseElan } from '../../core/formats/elan/document.ts';
import { saveOutput } from '../../core/formats/save-output.ts';
import { writeTranscript } from '../../core/formats/write.ts';
import { contentOf } from '../../core/project/segments.ts';
import type { Segment } from '../../core/transcript.ts';
import { elanFile, newFolder, read, segment } from './elan-files.ts';

const eaf = (...segments: Segment[]) => writeTranscript({ segments }, 'eaf');
const draft = (start: number, text: string) => segment(start, start + 1, text, { draft: true });

test('any transcript comes back from ELAN form as it went in, with no overlap inside a tier', async () => {
  const text = fc.oneof(
    fc.string({ unit: 'grapheme', maxLength: 8 }).map((s) => s.trim()),
    fc.constantFrom('yes', 'no', 'yes no', '001', 'a\r\nb\t<&>"]]>'),
  );
  const language = fc.constantFrom(null, 'qaa', 'fr', 'id', 'pt-BR');
  const segments = fc.array(
    fc
      .record({
        start: fc.nat(9000),
        length: fc.integer({ min: 1, max: 3000 }),
        speaker: fc.constantFrom(null, 'Ann', 'notes', 'tx', 'Zoé "Z" <a@b>'),
        language,
        text,
        draft: fc.boolean(),
        translations: fc.array(fc.record({ language, text: text.filter(Boolean) }), { maxLength: 3 }),
      })
      .map(({ start, length, ...rest }) => {
        const span = { start: start / 1000, end: (start + length) / 1000 };
        const word = { ...span, text: 'word', language: null, confidence: 1 };
        return { ...rest, ...span, draft: rest.draft && !!rest.text, words: [word, { ...word, language: 'es' }] };
      }),
  );
  const comparable = (all: Segment[]) =>
    all
      .map(contentOf)
      .map((s) => JSON.stringify({ ...s, translations: s.translations.map((t) => [t.language, t.text]).sort() }))
      .sort();
  await fc.assert(
    fc.property(segments, (written) => {
      const file = eaf(...written);
      assert.deepEqual(comparable(read(file).segments), comparable(written));
      for (const { annotations } of parseElan('', Buffer.from(file)).tiers) {
        assert.ok(annotations.every((a, i) => a.start < a.end && a.start >= (annotations[i - 1]?.end ?? 0)));
      }
    }),
    { seed: 3, numRuns: 200 },
  );
});

test('replaces characters that XML cannot hold', () => {
  assert.equal(read(eaf(segment(0, 1, 'a\0b\ud800\uffffc'))).segments[0]!.text, 'a b\ufffd c');
});

test('links the audio by an absolute and a relative URL', () => {
  const folder = newFolder();
  const place = { audioPath: join(folder, 'é #1%.wav'), outputFolder: join(folder, 'out') };
  const file = writeTranscript({ segments: [] }, 'eaf', place);
  assert.match(file, / MEDIA_URL="file:\/\/\/[^" ]+\/%C3%A9%20%231%25\.wav"/);
  assert.match(file, /RELATIVE_MEDIA_URL="\.\.\/%C3%A9%20%231%25\.wav"/);
});

test('a draft stays one when it is moved, split or merged, but not when a word is changed', () => {
  const header = eaf(draft(0, 'one two'), draft(1, 'three'))
    .match(/<PROPERTY.*/g)!
    .join('');
  const drafts = (...texts: string[]) =>
    read(elanFile([{ id: 'tx', rows: texts.map((text, i) => [i * 700, i * 700 + 600, text]) }], header)).segments.map(
      (found) => found.draft ?? false,
    );
  assert.deepEqual(drafts('one  two', 'three'), [true, true]);
  assert.deepEqual(drafts('one', 'two', 'three'), [true, true, true]);
  assert.deepEqual(drafts('one two three'), [true]);
  assert.deepEqual(drafts('one too', 'three'), [false, true]);
});

test('writes JSON to the millisecond, and subtitles and text with one line for each segment', () => {
  const word = { start: 3661.00049, end: 3662, text: 'late', language: 'en', confidence: 0.5 };
  const transcript = { segments: [segment(3661.00049, 3662.5, 'late\n\nword', { words: [word] }), segment(0, 1, '')] };
  assert.deepEqual(JSON.parse(writeTranscript(transcript, 'json')).segments[1], {
    ...segment(3661, 3662.5, 'late\n\nword'),
    words: [{ ...word, start: 3661 }],
  });
  assert.equal(writeTranscript(transcript, 'srt'), '1\n01:01:01,000 --> 01:01:02,500\nlate word\n\n');
  assert.equal(writeTranscript(transcript, 'txt'), 'late word\n');
});

test('replaces an ELAN file of untouched drafts, and no other', () => {
  const path = join(newFolder(), 'story.eaf');
  const [first, second] = [eaf(draft(1, 'first try')), eaf(draft(1, 'second try'))];
  saveOutput(path, first);
  saveOutput(path, second);
  assert.equal(readFileSync(path, 'utf8'), second);
  for (const work of [
    first.replace('first try', 'first tree'),
    first.replace('TIME_VALUE="1000"', 'TIME_VALUE="900"'),
    first.replace('TIER_ID="tx"', 'TIER_ID="tx" PARTICIPANT="Ann"'),
    first.slice(0, 300),
    eaf(segment(0, 1, 'checked')),
  ]) {
    writeFileSync(path, work);
    assert.throws(() => saveOutput(path, second, { overwrite: true }), /story\.eaf: .*someone's work/);
    assert.equal(readFileSync(path, 'utf8'), work);
  }
});

test('replaces other text only when told to', () => {
  const path = join(newFolder(), 'out', 'story.txt');
  saveOutput(path, 'one');
  saveOutput(path, 'one');
  assert.throws(() => saveOutput(path, 'two'), /--overwrite/);
  saveOutput(path, 'two', { overwrite: true });
  assert.equal(readFileSync(path, 'utf8'), 'two');
});
