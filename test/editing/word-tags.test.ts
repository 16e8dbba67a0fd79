import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { applyEdit, type Change } from '../../core/editing/edits.ts';
import { storeWords } from '../../core/editing/heard-words.ts';
import { step } from '../../core/editing/undo.ts';
import { writeTranscript } from '../../core/formats/write.ts';
import { exportProject } from '../../core/project/export.ts';
import { listRecordings } from '../../core/project/recordings.ts';
import { tagsFor, tagsWithin } from '../../core/text/word-tags.ts';
import type { Transcript } from '../../core/transcript.ts';
import { splitBefore } from '../../core/transcription/heard.ts';
import { learnLexicon, type Wording, wordTagger } from '../../native-models/languages/lexicon.ts';
import { Random } from '../../native-models/training/random.ts';
import { elanFile, read, segment, type TierSpec } from '../formats/elan-files.ts';
import { wav, workspace } from '../project/workspace.ts';

const spanish = `el la los de que en una con por para escuela maestro iglesia domingo mercado dinero trabajo gobierno
  presidente doctor hospital medicina carretera puente frontera ciudad pueblo ventana puerta cocina cuchara botella
  semana lunes martes viernes invierno verano estrella tormenta hermano abuela sobrino vecino alcalde soldado
  escribir leer comprar vender correr dormir pensar estudiar escoba escalera esperar maestra doctora`.split(/\s+/);

/** In a made-up language. */
function writings(change: Partial<Wording> = {}): Wording[] {
  const random = new Random(1);
  const word = () =>
    Array.from({ length: 2 + random.below(3) }, () => 'kpwyñ'[random.below(5)]! + 'aiu'[random.below(3)]).join('');
  return Array.from({ length: 150 }, () => ({
    text: `${word()} ${word()}kuwa`,
    language: null,
    tags: [],
    translations: [],
    ...change,
  }));
}

test('finds borrowed and mixed words from translations alone, and a person’s tag outweighs that', () => {
  const translated = writings({ translations: [{ language: 'es', text: spanish.join(' ') }] });
  translated[0]!.text += ' escuela escuelakuwa';
  const words = ['wakipu', 'pañukuwa', 'escuela', 'maestros', 'hospitalkuwa', 'constructor'];
  assert.deepEqual(words.map(wordTagger(learnLexicon(translated))), [undefined, undefined, 'es', 'es', 'mul', 'es']);
  translated[0]!.tags = [
    ['escuela', null],
    ['wakipu', 'es'],
  ];
  assert.deepEqual(['escuela', 'wakipu'].map(wordTagger(learnLexicon(translated))), [undefined, 'es']);
  assert.deepEqual(new Set(words.map(wordTagger(learnLexicon(writings())))), new Set([undefined]));
});

test('tags alone teach words that nobody tagged', () => {
  const tagger = wordTagger(learnLexicon(writings({ tags: spanish.map((word) => [word, 'es']) })));
  assert.deepEqual(['escolar', 'mercadokuwa', 'wakipu'].map(tagger), ['es', 'mul', undefined]);
});

test('a tag follows its word through edits, undo and ELAN, and the machine’s never comes back as a person’s', async () => {
  using space = workspace({ code: 'qaa', contact: ['es'] });
  const { project } = space;
  space.put('story.wav', wav(1));
  await space.bring(
    space.put('story.eaf', elanFile([{ id: 'tx', language: 'qaa', rows: [[0, 4000, 'Aba, Escuela oka mesata']] }])),
  );
  const [recording, { id }] = [listRecordings(project.vault)[0]!.id, space.segments()[0]!];
  const edit = (change: Omit<Change, 'id'>) =>
    applyEdit(project, recording, { id: randomUUID(), changes: [{ id, ...change }] }, 'Kay');
  const tags = () => Object.fromEntries(space.segments()[0]!.wordTags);
  edit({ wordTags: [['escuela', 'es']] });
  edit({ text: 'aba oka mesata' });
  assert.deepEqual(tags(), {}, 'no trace of the word is left');
  step(project, recording, 'undo', 'Kay');
  assert.deepEqual(tags(), { escuela: 'es' });

  storeWords(project.vault, recording, id, '', [
    { text: 'mesata', start: 3, end: 4, confidence: 0.5, language: 'mul' },
  ]);
  const folder = join(space.folder, 'out');
  for (const format of ['json', 'eaf'] as const) await Array.fromAsync(exportProject(space.access, { format, folder }));
  const { segments } = JSON.parse(readFileSync(join(folder, 'story.json'), 'utf8')) as Transcript;
  assert.deepEqual(
    segments[0]!.words.map(({ text, language }) => `${text} ${language}`),
    ['Aba, qaa', 'Escuela es', 'oka qaa', 'mesata mul'],
  );
  const path = join(folder, 'story.eaf');
  const exported = readFileSync(path, 'utf8');
  assert.deepEqual(read(exported).segments[0]!.wordTags, [['escuela', 'es']]);
  writeFileSync(path, exported.replace('>mul?<', '>mul<'));
  await space.bring(path);
  assert.deepEqual(tags(), { escuela: 'es', mesata: 'mul' });
});

test('reads languages from ELAN tiers as people write them', () => {
  const words: TierSpec = {
    id: 'words',
    parent: 'tx',
    rows: ['aba', 'mesa', 'mesata', 'table', 'oka'].map(
      (text, i) => [i * 100, i * 100 + 90, text] as [number, number, string],
    ),
  };
  const file = elanFile([
    {
      id: 'tx',
      rows: [
        [0, 900, 'aba mesa mesata table oka'],
        [1000, 2000, 'il pleut'],
      ],
    },
    { id: 'Language', parent: 'tx', rows: ['', 'français'] },
    words,
    { id: 'word-lang', parent: 'words', rows: ['KC', 'ES', 'MIXED', 'eng', 'not sure'] },
  ]);
  assert.deepEqual(
    read(file).segments.map(({ language, wordTags }) => [language, wordTags]),
    [
      [
        null,
        [
          ['mesa', 'es'],
          ['mesata', 'mul'],
          ['table', 'en'],
        ],
      ],
      ['fr', undefined],
    ],
  );
});

test('any tags come back from ELAN form', async () => {
  const word = fc.tuple(
    fc.constantFrom('Aba', 'oka,', '“ébo”', "k'o", 'constructor', '—'),
    fc.constantFrom('', 'es', 'mul', 'und', 'pt-BR'),
  );
  const property = fc.property(fc.array(word, { minLength: 1 }), (all) => {
    const text = all.map(([own]) => own).join(' ');
    const wordTags = tagsWithin(
      text,
      all.flatMap(([own, tag]) => (tag ? tagsFor(own, tag) : [])),
    );
    const words = all.map(([own], i) => ({ text: own, start: i, end: i + 1, language: 'fr', confidence: 1 }));
    const file = writeTranscript({ segments: [segment(0, all.length, text, { words, wordTags })] }, 'eaf');
    assert.deepEqual(read(file).segments[0]!.wordTags ?? [], wordTags);
  });
  await fc.assert(property, { seed: 1 });
});

test('cutting what was heard between words loses no text and moves no word', async () => {
  const property = fc.property(
    fc.array(fc.tuple(fc.constantFrom('a', 'ab,', '中'), fc.boolean()), { minLength: 1 }),
    fc.constantFrom(' ', ''),
    (all, gap) => {
      const words = all.map(([text], i) => ({ text, start: i + 0.25, end: i + 0.75, confidence: 1 }));
      const utterance = { start: 8, end: 8 + all.length, samples: new Float32Array() };
      const heard = { text: words.map(({ text }) => text).join(gap), words, language: null, utterance };
      const parts = splitBefore(
        heard,
        [...all.keys()].filter((i) => i && all[i]![1]),
      );
      assert.equal(parts.map(({ text }) => text).join(gap), heard.text);
      assert.deepEqual(
        parts.flatMap((part) => part.words.map(({ start }) => part.utterance.start + start)),
        words.map(({ start }) => 8 + start),
      );
      assert.deepEqual(
        [...parts.map((part) => part.utterance.start), utterance.end],
        [8, ...parts.map((part) => part.utterance.end)],
      );
    },
  );
  await fc.assert(property, { seed: 1 });
});
