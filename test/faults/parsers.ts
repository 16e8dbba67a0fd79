/** Everything that reads a file from outside, with sound files to damage. Each must give a result or a Problem. */
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { zipSync } from 'fflate';
import { openAudio } from '../../core/audio/decode.ts';
import { readTranscript } from '../../core/formats/elan/read.ts';
import { parseTranscript } from '../../core/formats/read.ts';
import { writeTranscript } from '../../core/formats/write.ts';
import { readLabels } from '../../core/guardianship/labels.ts';
import { cleanPicture, fitted } from '../../core/lessons/picture-file.ts';
import { readPronunciations } from '../../core/reading/script.ts';
import { readRuleTable } from '../../core/spelling/read-table.ts';
import { converter, parseRules } from '../../core/spelling/rules.ts';
import { readWriting } from '../../core/texts/read.ts';
import { packModel, unpackModel } from '../../native-models/community-model.ts';
import { Units } from '../../native-models/units.ts';
import { readFloats } from '../../native-models/weights/safetensors.ts';
import { readTorchFile } from '../../native-models/weights/torch-file.ts';
import { fixture, sourceOf } from '../audio/hear.ts';
import { segment } from '../formats/elan-files.ts';
import { workspace } from '../project/workspace.ts';
import { damagedBackups, damagedSticks } from './damage.ts';

export interface Parser {
  samples: Record<string, Uint8Array | string>;
  read(name: string, bytes: Uint8Array): unknown;
  /** A disk changes bytes, and does not add or drop any. */
  inPlace?: boolean;
}

const segments = [
  segment(0.5, 1.25, 'wá la, "ɔkɔ"', { speaker: 'Ann', translations: [{ language: 'fr', text: 'il a dit ça' }] }),
  segment(1, 3, 'óbé <mɛ> & aba', { speaker: 'Ben', language: 'fr', draft: true }),
];
const written = ['eaf', 'textgrid', 'flextext', 'csv', 'tsv', 'vtt', 'srt', 'txt'] as const;
const trs = `<Trans><Speakers><Speaker id="a" name="Ann"/></Speakers><Episode><Section><Turn speaker="a b" startTime="0"
  endTime="3"><Sync time="0"/><Who nb="1"/>aba :fra <Event desc="music"/><Who nb="2"/><Event type="language" desc="fr"
  extent="begin"/>oka<Sync time="2"/>aba</Turn></Section></Episode></Trans>`;
const form = '<form lang="x"><text>aba oka</text></form>';
const lift = `<lift><entry><lexical-unit>${form}</lexical-unit><sense><example>${form}</example></sense></entry></lift>`;
const png = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAMAAAACCAYAAACddGYaAAAAA3RFWHRhAGLcSaI7AAAAC0lEQVR4nGNgwAUAABoAAbw84EEAAAAASUVORK5CYII=',
  'base64',
);
const jpeg = Buffer.from(
  'ffd8ffe000104a46494600010100000100010000fffe00046869ffc0000b080002000301011100ffda0008010100003f0000ffd9',
  'hex',
);

export const parsers: Record<string, () => Parser | Promise<Parser>> = {
  audio: () => ({
    samples: Object.fromEntries(
      readdirSync(new URL('../fixtures/audio', import.meta.url))
        .filter((name) => name !== 'make.sh')
        .map((name) => [name, fixture(name)]),
    ),
    async read(name, bytes) {
      const audio = await openAudio({ ...sourceOf(bytes), name });
      for await (const block of audio.blocks()) assert.ok(Number.isFinite(block[0]! + block.at(-1)!));
    },
  }),
  transcripts: () => ({
    samples: {
      ...Object.fromEntries(written.map((format) => [`a.${format}`, writeTranscript({ segments }, format)])),
      'a.trs': trs,
    },
    read(name, bytes) {
      const transcript = readTranscript(parseTranscript(name, bytes));
      for (const { start, end } of transcript.segments) assert.ok(start >= 0 && end >= start && Number.isFinite(end));
      writeTranscript(transcript, written[bytes.length % written.length]!);
    },
  }),
  words() {
    const { project } = workspace();
    return {
      samples: {
        'a.lift': lift,
        'a.csv': 'word;meaning\n"aba, oka";eau\nɔkɔ;feu\n',
        'a.txt': 'Aba oka. Ɔkɔ [laughs]!\n',
      },
      read: (name, bytes) => readWriting(project, name, bytes),
    };
  },
  rules: () => ({
    samples: {
      'a.txt': '// tones\nʃ > sh\nk > qu / # _ e i\n◌́ > ∅\n',
      'a.csv': 'from,to,before,after\nʃ,sh,,\nk,qu,#,e i\n',
    },
    read: (name, bytes) => converter(parseRules(name, readRuleTable(name, bytes)))('Ʃéke kiʃa'),
  }),
  pronunciations: () => ({
    samples: { 'a.csv': 'word,pronunciation\naba,aba/ava\n', 'a.txt': 'aba aba | ava\noka ɔkɔ\n' },
    read: readPronunciations,
  }),
  pictures: () => ({
    samples: { 'a.png': png, 'a.jpg': jpeg },
    read(name, bytes) {
      const { width, height } = fitted(cleanPicture(name, bytes), 100, 100);
      assert.ok(width <= 100 && height <= 100);
    },
  }),
  labels: () => ({
    samples: {
      'a.zip': zipSync({ 'tk/a.txt': Buffer.from('Seasonal. '.repeat(30)), 'tk/a.png': jpeg }, { mtime: 1e12 }),
    },
    read: readLabels,
  }),
  safetensors() {
    const weights = { mean: Float32Array.of(0), deviation: Float32Array.of(1), parameters: new Map() };
    return {
      samples: { 'a.safetensors': packModel({ units: new Units(), weights, sentences: ['aba'] }) },
      read: unpackModel,
    };
  },
  sticks: damagedSticks,
  backups: damagedBackups,
  pytorch: () => ({
    samples: { 'a.pt': readFileSync(new URL('../fixtures/omnilingual/omniASR-W2V-tiny.pt', import.meta.url)) },
    inPlace: true,
    read(name, bytes) {
      const read = (offset: number, length: number) => bytes.subarray(offset, offset + length);
      for (const entry of readTorchFile(name, bytes.length, read).values())
        if (entry.dtype !== 'LongStorage') readFloats(name, entry, read);
    },
  }),
};
