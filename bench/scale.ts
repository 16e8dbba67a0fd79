/**
 * Every feature that needs no model, on 100 recordings (2 hours) and on 10,000 (200 hours), as a Markdown table:
 * node bench/scale.ts [ROW...]. It needs Linux, ffmpeg and 8 GB of disk. The first run also builds the projects.
 */
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { largeProject, workingCopy } from './large-project.ts';
import { work } from './places.ts';
import { passphrase, rows, Trial } from './scale-rows.ts';
import type { Measure } from './served.ts';

const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(rows);
const unknown = wanted.find((name) => !Object.hasOwn(rows, name));
if (unknown) throw new Error(`${unknown}: choose from ${Object.keys(rows).join(' ')}`);

const scratch = join(work, `scale-run-${process.pid}`);
process.once('exit', () => rmSync(scratch, { recursive: true, force: true }));
Object.assign(process.env, {
  VOICEKEEP_HOME: join(scratch, 'data'),
  VOICEKEEP_MODELS: join(scratch, 'no-models'),
  VOICEKEEP_PASSPHRASE: passphrase,
});

const trials = [];
for (const count of [100, 10_000]) {
  const built = await largeProject(count);
  trials.push(new Trial(built, workingCopy(built, join(scratch, `${count}`, 'project'))));
}

const time = (seconds: number) => (seconds < 1 ? `${Math.round(1000 * seconds)} ms` : `${seconds.toFixed(1)} s`);

function cells({ seconds, gigabytes }: Measure): string[] {
  const sorted = seconds.toSorted((a, b) => a - b);
  const slowest = sorted.length > 1 ? ` (${time(sorted.at(-1)!)})` : '';
  return [time(sorted[sorted.length >> 1]!) + slowest, `${Math.round(1000 * gigabytes)} MB`];
}

const print = (...row: string[]) => console.log(`| ${row.join(' | ')} |`);
print('Row', 'What', '100 recordings', 'Memory', '10,000 recordings', 'Memory');
print(...Array(6).fill('---'));
for (const [name, [what, measure]] of Object.entries(rows)) {
  if (!wanted.includes(name)) continue;
  const measures = [];
  for (const trial of trials) measures.push(await measure(trial));
  print(`\`${name}\``, what, ...measures.flatMap(cells));
}
console.log('\nOf several runs, the median is given, and the slowest in brackets.');
