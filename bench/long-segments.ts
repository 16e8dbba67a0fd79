/** Learns from transcripts whose sentences are joined into long segments: node bench/long-segments.ts [NAME...] */
import { copyFileSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { writeTranscript } from '../core/formats/write.ts';
import type { Segment } from '../core/transcript.ts';
import { audioIn, beside, voicekeep } from './command.ts';
import { work } from './places.ts';
import { withGivenSegments } from './scoring.ts';
import { rowsOf } from './splice.ts';

const sets: Record<string, { train: string; dev: string; seconds: number }> = {
  'mboshi-whole': { train: 'mboshi/train-a', dev: 'mboshi/dev', seconds: Infinity },
  'griko-whole': { train: 'griko/train', dev: 'griko/dev', seconds: Infinity },
  'mboshi-40s': { train: 'mboshi/train-a', dev: 'mboshi/dev', seconds: 40 },
};

function joinedSegments(audio: string, seconds: number): Segment[] {
  const segments: Segment[] = [];
  for (const { start, end, text } of rowsOf(audio)) {
    const last = segments.at(-1);
    if (last && last.end - last.start <= seconds) Object.assign(last, { end, text: `${last.text} ${text}` });
    else segments.push({ start, end, text, speaker: null, language: null, words: [] });
  }
  return segments;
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
    writeFileSync(beside(copy, 'eaf'), writeTranscript({ segments: joinedSegments(audio, seconds) }, 'eaf'));
  }
  voicekeep('init', project, '--language', name);
  voicekeep('import', project, folder);
  const learning = voicekeep('learn', project).seconds;
  console.log(`| ${name} | ${withGivenSegments(project, audioIn(dev))} | ${learning.toFixed(0)} s |`);
}
