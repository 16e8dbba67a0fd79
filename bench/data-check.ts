/** Swaps the texts of 5% of a corpus's segments, and runs the data check: node bench/data-check.ts [FOLDER...] */
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { findings } from '../core/data-check/findings.ts';
import { Random } from '../native-models/training/random.ts';
import { audioIn, voicekeep } from './command.ts';
import { scratchFolder } from './projects.ts';
import { percent } from './scoring.ts';
import { sentencesOf, splice } from './splice.ts';

const given = process.argv.slice(2);
for (const folder of given.length ? given : ['mboshi/train-b', 'killkan/dev', 'griko/train']) {
  const scratch = scratchFolder(`swapped-${folder.replace('/', '-')}`);
  const sentences = await sentencesOf(...audioIn(folder));
  const chosen = new Random(1).shuffled([...sentences.keys()]).slice(0, Math.round(0.05 * sentences.length));
  const textFor = new Map(chosen.map((own, i) => [own, sentences[chosen.at(i - 1)!]!.text]));
  const [audio, project] = [join(scratch, 'all.wav'), join(scratch, 'project')];
  const changed = sentences.map((own, i) => ({ ...own, text: textFor.get(i) ?? own.text }));
  const rows = splice(audio, changed, () => true);
  rmSync(project, { recursive: true, force: true });
  voicekeep('init', project, '--language', folder);
  voicekeep('import', project, audio);

  const { stdout, seconds } = voicekeep('data-check', project, '--json');
  const { swapped = [], others = [] } = Object.groupBy(
    (JSON.parse(stdout) as ReturnType<typeof findings>).findings,
    ({ start }) => (chosen.some((i) => Math.abs(rows[i]!.start - start) < 0.01) ? 'swapped' : 'others'),
  );
  const reasons = Map.groupBy(others, ({ faults }) => faults[0]);
  const leftOut = (some: typeof others) => some.filter((own) => own.leftOut).length;
  console.log(
    `${folder}, in ${seconds.toFixed(0)} s: found ${swapped.length} of ${chosen.length} and left out ${leftOut(swapped)};`,
    `flagged ${percent(others.length, rows.length - chosen.length)} of the rest and left out ${leftOut(others)}`,
    [...reasons].map(([fault, own]) => `(${fault} ${own.length})`).join(' '),
  );
}
