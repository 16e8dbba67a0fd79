/** What written texts add with no learning, and how true confidence is: node bench/texts.ts */
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { rightWords } from '../core/evaluation/score.ts';
import { spokenForm } from '../native-models/units.ts';
import { audioIn, beside, references, voicekeep } from './command.ts';
import { draft, learned, mboshiHour, scratchFolder } from './projects.ts';
import { percent, rates } from './scoring.ts';

const scratch = scratchFolder('texts');

function drafted(project: string, folder: string) {
  return audioIn(folder).flatMap((audio) => {
    const { segments } = draft(audio, '--project', project, '--segments', beside(audio, 'eaf'));
    return references(audio).map((text, i) => ({
      reference: spokenForm(text),
      draft: segments[i]!.text,
      words: segments[i]!.words,
    }));
  });
}

function confidence(name: string, pairs: ReturnType<typeof drafted>): void {
  const words = pairs
    .flatMap((pair) => rightWords(pair).map((isRight, i) => ({ isRight, confidence: pair.words[i]!.confidence })))
    .sort((a, b) => a.confidence - b.confidence);
  const excess = (some: typeof words) => Math.abs(some.reduce((sum, word) => sum + word.confidence - +word.isRight, 0));
  const bins = [...Map.groupBy(words, (word) => Math.floor(10 * word.confidence)).values()];
  const wrong = (some: typeof words) => percent(some.filter(({ isRight }) => !isRight).length, some.length);
  console.log(
    `${name}: ${rates(pairs)}. Wrong: ${wrong(words)} of all words, ${wrong(words.slice(0, words.length / 5))} of the most doubtful fifth.`,
    `Calibration error ${percent(
      bins.reduce((sum, bin) => sum + excess(bin), 0),
      words.length,
    )}`,
  );
}

confidence('Mboshi, 1 h', drafted(mboshiHour(), 'mboshi/dev'));
confidence('Killkan', drafted(learned('killkan-spanish', ['killkan/train'], { contact: ['es'] }), 'killkan/dev'));
const sentences = audioIn('mboshi/train-c').flatMap(references);
for (const [name, lines] of Object.entries({ words: sentences.flatMap((text) => text.split(' ')), sentences })) {
  const project = join(scratch, 'project');
  rmSync(project, { recursive: true, force: true });
  cpSync(mboshiHour(), project, { recursive: true, filter: (path) => !path.endsWith('cache') });
  writeFileSync(join(scratch, 'writing.txt'), lines.join('\n'));
  const { stdout } = voicekeep('texts', project, join(scratch, 'writing.txt'));
  confidence(`Mboshi, 1 h, with the ${name} of train-c (${stdout.trim()})`, drafted(project, 'mboshi/dev'));
}
