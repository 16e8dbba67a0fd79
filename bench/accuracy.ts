/** Learns each corpus with the default settings and scores its dev set: node bench/accuracy.ts [NAME...] */
import { audioIn, newProject, voicekeep } from './command.ts';
import { nafsanStories } from './projects.ts';
import { fromWholeRecordings, withGivenSegments } from './scoring.ts';

const sets: Record<string, { train: string[]; dev: string | string[] }> = {
  'mboshi-10min': { train: ['mboshi/train-a'], dev: 'mboshi/dev' },
  'mboshi-1h': { train: ['mboshi/train-a', 'mboshi/train-b'], dev: 'mboshi/dev' },
  'mboshi-all': { train: ['mboshi/train-a', 'mboshi/train-b', 'mboshi/train-c'], dev: 'mboshi/dev' },
  killkan: { train: ['killkan/train'], dev: 'killkan/dev' },
  nafsan: {
    train: 'lelep lisau litog maal nmatu taapes'.split(' ').map((name) => `nafsan/mc_nafsan_${name}.mp3`),
    dev: nafsanStories('tafra'),
  },
  griko: { train: ['griko/train'], dev: 'griko/dev' },
};

const names = process.argv.slice(2);
console.log('| Corpus | CER / WER, given segments | Whole recordings | Peak memory |');
for (const name of names.length ? names : Object.keys(sets)) {
  const { train, dev } = sets[name]!;
  const project = newProject(name, train);
  const { gigabytes, stdout } = voicekeep('learn', project);
  console.error(stdout.trim());
  const scores = [withGivenSegments, fromWholeRecordings].map((measure) =>
    measure(project, Array.isArray(dev) ? dev : audioIn(dev)),
  );
  console.log(`| ${name} | ${scores.join(' | ')} | ${gigabytes.toFixed(2)} GB |`);
}
