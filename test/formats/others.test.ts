import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { readTranscript } from '../../core/formats/elan/read.ts';
import { parseTranscript } from '../../core/formats/read.ts';
import { transcriptFile, writeTranscript } from '../../core/formats/write.ts';
import { Problem } from '../../core/problem.ts';
import { listRecordings } from '../../core/project/recordings.ts';
import { appendRevisions } from '../../core/project/segments.ts';
import type { Segment } from '../../core/transcript.ts';
import { wav, workspace } from '../project/workspace.ts';
import { elanFile } from './elan-files.ts';

const read = (name: string, content: string | Buffer) =>
  readTranscript(parseTranscript(name, Buffer.from(content))).segments;
const rows = (name: string, content: string | Buffer) =>
  read(name, content).map(({ start, end, speaker, text }) => [start, end, speaker, text]);
const savings = (text: string) => [
  text,
  `\ufeff${text.replaceAll('\n', '\r\n')}`,
  Buffer.from(`\ufeff${text}`, 'utf16le'),
  Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
];

const words = fc.array(
  fc.constantFrom('aba', "k'o", '"é"', '=1+1', '<b>', '&amp;', '-->', 'a,b;c', '12', 'ŋ̊', '!x', '[2]'),
  { minLength: 1, maxLength: 4 },
);
const transcripts = fc
  .array(
    fc.record({
      gap: fc.nat(5000),
      size: fc.integer({ min: 1, max: 9000 }),
      speaker: fc.constantFrom('Ann', 'Bé "B"'),
      words,
    }),
    { minLength: 1 },
  )
  .map((all) => {
    let at = 0;
    return all.map(({ gap, size, speaker, words: own }): Segment => {
      at += gap + size;
      const translations = [{ language: 'fr', text: own.join('\n') }];
      return {
        start: (at - size) / 1000,
        end: at / 1000,
        speaker,
        language: 'qaa',
        text: own.join(' '),
        words: [],
        translations,
      };
    });
  });

for (const [format, kept] of Object.entries({ textgrid: 6, flextext: 6, csv: 6, tsv: 6, vtt: 5 })) {
  test(`any transcript reads back from ${format}, however the file is saved`, async () => {
    const gist = ({ start, end, text, speaker, language, translations }: Segment) =>
      [start, end, text, speaker, language, translations].slice(0, kept);
    const property = fc.property(transcripts, (segments) => {
      const text = writeTranscript({ segments }, format as 'csv').replace('\ufeff', '');
      for (const saved of savings(text)) assert.deepEqual(read(`a.${format}`, saved).map(gist), segments.map(gist));
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });
}

test('a file that is cut or garbled is read, or refused by name', async () => {
  const formats = fc.constantFrom(...(['textgrid', 'flextext', 'csv', 'vtt', 'srt'] as const));
  const property = fc.property(
    transcripts,
    formats,
    fc.nat(),
    fc.nat(40),
    fc.string({ unit: fc.constantFrom(...'"<>9e-\n:,') }),
    (segments, format, at, gone, put) => {
      const text = [...writeTranscript({ segments }, format)];
      try {
        read(`a.${format}`, text.toSpliced(at % text.length, gone, put).join(''));
      } catch (error) {
        assert.ok(error instanceof Problem && error.message.startsWith(`a.${format}: `), `${error}`);
      }
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test("a short TextGrid gives its phrases and not their words or points, with doubled quotes and a label's newline", () => {
  const grid = `File type = "ooTextFile"\nObject class = "TextGrid"\n\n-0 2 <exists> 3\n"TextTier" "pitch" 0 2 1 0.5 "120"
"IntervalTier" "slovo" 0 2 2 0 1 "aba" 1 2 "oka"\n"IntervalTier" "věta" 0 2 1 -0 2e0 "aba ""oka""\nobé" ! 7 a note\n`;
  for (const saved of savings(grid)) assert.deepEqual(rows('a.TextGrid', saved), [[0, 2, null, 'aba "oka"\nobé']]);
});

test('subtitles lose their styling and keep their speakers, numbers and empty cues', () => {
  const srt =
    '1\n00:00:01,000 --> 00:00:02,500\n<i>aba</i>\n<noise> 12\n2\n0:00:03.0 --> 0:00:04.0\n\n\n3\n00:00:05,000 --> 00:00:06,000\n7\n';
  assert.deepEqual(rows('a.srt', srt), [
    [1, 2.5, null, 'aba <noise> 12'],
    [3, 4, null, ''],
    [5, 6, null, '7'],
  ]);
  const vtt =
    'WEBVTT\n\nNOTE no\n\nid\n01:02.000 --> 01:03.000 align:start\n<v.loud Ann>a<00:01:02.500>ba\n<v Ben><c.x>o&amp;ka</c>\n\nNOTE no\n';
  assert.deepEqual(rows('a.vtt', vtt), [
    [62, 63, 'Ann', 'aba'],
    [62, 63, 'Ben', 'o&ka'],
  ]);
});

test('a spreadsheet may have a title, decimal commas, clock times or milliseconds, and holds no formula', () => {
  for (const text of [
    'Our story;;\n\nDébut;Fin;Texte\n61,5;62;=aba\n;;\n',
    'TEXT\tstart_ms\tend_ms\n=aba\t61500\t62000',
    'Begin Time - hh:mm:ss.ms,End Time,text\n00:01:01.500,1:02,=aba',
  ]) {
    assert.deepEqual(rows('a.csv', text), [[61.5, 62, null, '=aba']]);
  }
  assert.match(writeTranscript({ segments: read('a.txt', '=aba') }, 'csv'), /," =aba"/);
  assert.throws(() => read('a.csv', 'start,end,text\nsoon,2,aba'), /a.csv: "soon" under "start" is not a time/);
});

test('a Transcriber file gives overlapping speakers, noises as tags, and tagged words', () => {
  const trs = `<?xml version="1.0" encoding="ISO-8859-1"?><!DOCTYPE Trans SYSTEM "trans-14.dtd"><Trans><Speakers><Speaker id="a" name="Ann"/><Speaker id="b" name="Bé"/></Speakers>
<Episode><Section><Turn speaker="a b" startTime="0" endTime="5"><Sync time="0"/><Who nb="1"/>aba radio :fra<Who nb="2"/><Event desc="rire" type="noise"/>
<Sync time="2"/><Who nb="2"/>oka <Event desc="en" type="language" extent="begin"/>bus<Event desc="en" type="language" extent="end"/> obé</Turn></Section></Episode></Trans>`;
  assert.deepEqual(
    read('a.trs', Buffer.from(trs, 'latin1')).map(({ end, speaker, text, wordTags }) => [end, speaker, text, wordTags]),
    [
      [2, 'Ann', 'aba radio', [['radio', 'fr']]],
      [2, 'Bé', '[rire]', undefined],
      [5, 'Bé', 'oka bus obé', [['bus', 'en']]],
    ],
  );
});

test('a Word file has the text as text, and its font inside', async () => {
  const files = unzipSync(
    (await transcriptFile({ segments: read('a.txt', "<k'o> & \u0001é") }, 'docx', { title: 'T' })) as Uint8Array,
  );
  assert.match(strFromU8(files['word/document.xml']!), /&lt;k&apos;o&gt; &amp; é/);
  assert.ok(Object.keys(files).some((name) => name.endsWith('.odttf')));
});

test('clips take the text beside them; an ELAN file comes first, and long or unreadable text leaves the audio alone', async () => {
  using space = workspace();
  for (const [i, name] of ['a', 'b', 'long', 'odd'].entries())
    space.put(`in/${name}.wav`, wav(i, name === 'long' ? 70 : 2));
  space.put('in/A.TXT', 'aba\r\n\r\noka\r\n');
  space.put('in/b.eaf', elanFile([{ id: 'tx', rows: [[0, 900, 'obé']] }]));
  for (const name of ['b.txt', 'long.txt', 'README.txt', 'odd.csv']) space.put(`in/${name}`, 'not this');
  const { failures, notices } = await space.bring(`${space.folder}/in`);
  assert.deepEqual([space.count('recordings'), space.teaching().sort()], [4, ['aba oka', 'obé']]);
  assert.match(`${failures} ${notices}`, /odd.csv: put the headings.*voicekeep align/);
});

test('a draft that went out as subtitles does not come back as checked text', async () => {
  using space = workspace();
  space.put('a.wav', wav());
  await space.bring(
    space.put(
      'a.eaf',
      elanFile([
        {
          id: 'tx',
          rows: [
            [0, 900, 'aba'],
            [1000, 1900, 'oka'],
          ],
        },
      ]),
    ),
  );
  appendRevisions(
    space.project,
    listRecordings(space.project.vault)[0]!.id,
    space.segments().map((own) => ({ ...own, draft: true })),
  );
  const srt = writeTranscript({ segments: space.segments().map((own) => ({ ...own, words: [] })) }, 'srt');
  await space.bring(space.put('a.srt', srt.replace('oka', 'okka')));
  assert.deepEqual([space.texts(), space.teaching()], [['aba', 'okka'], ['okka']]);
});

test('subtitles that this computer drafted do not teach, until a person has changed them', async () => {
  using space = workspace();
  const segments = read('a.txt', 'aba oka').map((own) => ({ ...own, draft: true }));
  const srt = (await transcriptFile({ segments }, 'srt', { title: 'a' })) as string;
  space.put('a.srt', srt);
  await space.bring(space.put('a.wav', wav()));
  assert.deepEqual([space.texts(), space.teaching()], [['aba oka'], []]);
  await space.bring(space.put('a.srt', srt.replace('oka', 'obé')));
  assert.deepEqual(space.teaching(), ['aba obé']);
});
