/** Deep learning on the hour of Mboshi, scored on its dev set: node bench/deep.ts [HOURS] */
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { audioIn, voicekeep } from './command.ts';
import { work } from './places.ts';
import { mboshiHour } from './projects.ts';
import { withGivenSegments } from './scoring.ts';

const deep = join(work, 'mboshi-deep');
if (!existsSync(deep)) cpSync(mboshiHour(), deep, { recursive: true });
const { stdout, seconds, gigabytes } = voicekeep('learn', deep, '--hours', process.argv[2] ?? '8');
console.log(`In ${(seconds / 60).toFixed(0)} min and ${gigabytes.toFixed(2)} GB: ${stdout.trim()}`);
// It is scored even where it was not kept in use.
voicekeep('versions', deep, '--use', /Model (\d+)/.exec(stdout)![1]!);
const began = performance.now();
const rates = withGivenSegments(deep, audioIn('mboshi/dev'));
console.log(`dev: ${rates}, in ${((performance.now() - began) / 1000).toFixed(0)} s`);
