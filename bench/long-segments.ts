/** Learns from transcripts whose sentences are joined into long segments: node bench/long-segments.ts [NAME...] */
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { elanFile, type Row } from '../test/formats/elan-files.ts';
import { audioIn, beside, voicekeep } from './command.ts';
import { work } from './places.ts';
import { withGivenSegments } from './scoring.ts';

const sets: Record<string, { train: string; dev: string; seconds: number }> = {
  'mboshi-whole': { train: 'mboshi/train-a', dev: 'mboshi/dev', seconds: Infinity },
  'griko-whole': { train: 'griko/train', dev: 'griko/dev', seconds: Infinity },
  'mboshi-40s': { train: 'mboshi/train-a', dev: 'mboshi/dev', seconds: 40 },
};

function joinedRows(audio: string, seconds: number): Row[] {
  const rows: Row[] = [];
  for (const line of readFileSync(beside(audio, 'tsv'), 'utf8').trimEnd().split('\n').slice(1)) {
    const [start, end, , , text = ''] = line.split('\t');
    const last = rows.at(-1);
    if (!last || last[1] - last[0] > seconds * 1000) rows.push([Number(start), Number(end), text]);
    else rows[rows.length - 1] = [last[0], Number(end), `${last[2]} ${text}`];
  }
  return rows;
}

const names = process.argv.slice(2);
console.log('| Corpus | CER / WER | Learning |');
for (const name of names.length ? names : Object.keys(sets)) {
  const { train, dev, seconds } = sets[name]!;
  const [folder, project] = [join(work, `${name}-files`), join(work, name)];
  for (const old of [folder, project]) rmSync(old, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const audio of audioIn(train)) {
    const copy = join(folder, basename(audio));
    copyFileSync(audio, copy);
    writeFileSync(beside(copy, 'eaf'), elanFile([{ id: 'tx', rows: joinedRows(audio, seconds) }]));
  }
  voicekeep('init', project, '--language', name);
  voicekeep('import', project, folder);
  const learning = voicekeep('learn', project).seconds;
  console.log(`| ${name} | ${withGivenSegments(project, audioIn(dev))} | ${learning.toFixed(0)} s |`);
}
