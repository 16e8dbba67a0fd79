/** Makes every kind of lesson and copy from 10 minutes of Mboshi, and has other programs read them: node bench/lessons.ts */
import { execFileSync } from 'node:child_process';
import { cpSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { totalLength } from '../core/formats/spans.ts';
import { audioIn, ffmpeg, voicekeep } from './command.ts';
import { python } from './places.ts';
import { mboshiHour, scratchFolder } from './projects.ts';
import { sentencesOf, splice } from './splice.ts';

rmSync(scratchFolder('lessons'), { recursive: true });
const scratch = scratchFolder('lessons');
const [project, out, audio, picture] = ['project', 'out', 'story.wav', 'picture.jpg'].map((name) =>
  join(scratch, name),
) as [string, string, string, string];
const sentences = (await sentencesOf(...audioIn('mboshi/dev'))).filter(
  (_, i, all) => totalLength(all.slice(0, i)) < 600,
);
splice(
  audio,
  sentences.map((own, i) => ({ ...own, translations: [{ language: 'fr', text: `Phrase ${i + 1}` }] })),
  () => true,
);
cpSync(mboshiHour(), project, { recursive: true, filter: (path) => !path.endsWith('cache') });
voicekeep('import', project, audio);
voicekeep('consent', project, '--recording', 'story', '--give', 'teaching,archive');
voicekeep('dictionary', project, '--word', 'wa', '--meaning', '(a meaning)');
ffmpeg('-f', 'lavfi', '-i', 'testsrc=size=1000x750', '-frames:v', '1', picture);

function make(name: string, ...args: string[]): string {
  const { stdout, seconds, gigabytes } = voicekeep(...args, '--out', out);
  const path = stdout.trim();
  const size = statSync(path).isFile() ? `, ${(statSync(path).size / 1e6).toFixed(1)} MB` : '';
  console.log(`${name}: ${seconds.toFixed(1)} s${size}, ${gigabytes.toFixed(2)} GB of memory`);
  return path;
}
const lesson = (name: string, ...args: string[]) => make(name, 'lesson', project, 'story', ...args);
lesson('Read-along, timing its words first', '--picture', `1=${picture}`);
lesson('Read-along');
console.log(execFileSync('epubcheck', [lesson('EPUB', '--format', 'epub')], { encoding: 'utf8' }).trim());
for (const kind of ['booklet', 'worksheets'])
  for (const format of ['pdf', 'docx']) lesson(`${kind}, ${format}`, '--kind', kind, '--format', format);
lesson('Flashcards', '--kind', 'flashcards');
make('Dictionary', 'dictionary', project);
make('Deposit', 'deposit', project, '--collection', 'MB1', '--to', 'An archive');
make('Training set', 'dataset', project, '--recording', 'story');
for (const format of ['eaf', 'textgrid', 'vtt'])
  make(format, 'export', project, '--recording', 'story', '--format', format);
console.log(`${sentences.length} sentences went in.`);
execFileSync(python, [join(import.meta.dirname, 'peers/read_copies.py'), out], { stdio: 'inherit' });
