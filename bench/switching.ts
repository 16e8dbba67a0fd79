/** Drafts speech that switches language, from whole recordings: node bench/switching.ts [dev|train] */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { length, totalLength } from '../core/formats/spans.ts';
import { writeTranscript } from '../core/formats/write.ts';
import type { Segment } from '../core/transcript.ts';
import { Random } from '../native-models/training/random.ts';
import { audioIn } from './command.ts';
import { draft, learned, mboshiHour, nafsan, nafsanStories, scratchFolder } from './projects.ts';
import { covered, percent, rates } from './scoring.ts';
import { rowsOf, sentencesOf, splice, trimmed } from './splice.ts';

const set = process.argv[2] ?? 'dev';
const [mixed] = audioIn(`mboshi-french/${set}`) as [string];
const mboshiFiles =
  set === 'dev' ? audioIn('mboshi/dev') : audioIn('mboshi/train-c').filter((path) => /c-02/.test(path));
const scratch = scratchFolder('switching');
/** A tag for private use, which Whisper cannot know. */
const unknown = 'qab';
const isFrench = ({ language }: Pick<Segment, 'language'>) => /^(fr|qab)/.test(language ?? '');
const isMboshi = (segment: Segment) => !isFrench(segment);

const joined = (segments: Segment[]) => segments.map(({ text }) => text).join(' ');
const errors = (rows: Segment[], segments: Segment[]) => rates([{ reference: joined(rows), draft: joined(segments) }]);
function alone(own: Segment[], ...model: string[]): string {
  const segments = own.map((row) => ({ ...row, language: isFrench(row) ? unknown : row.language }));
  writeFileSync(join(scratch, 'spans.eaf'), writeTranscript({ segments }, 'eaf'));
  return errors(own, draft(mixed, ...model, '--segments', join(scratch, 'spans.eaf')).segments);
}

function report(name: string, audio: string, rows: Segment[], project: string): void {
  const { segments } = draft(audio, '--project', project);
  const [french, mboshi] = [rows.filter(isFrench), rows.filter(isMboshi)];
  const [asFrench, asMboshi] = [segments.filter(isFrench), segments.filter(isMboshi)];
  const right = covered(french, asFrench) + covered(mboshi, asMboshi);
  console.log(
    `  ${name}: right language ${percent(right, covered(rows, segments))} of what was drafted,`,
    `${percent(right, totalLength(rows))} of the sentences; French found ${percent(covered(french, asFrench), covered(french, segments))};`,
    `Mboshi ${errors(mboshi, asMboshi)}, French ${errors(french, asFrench)}`,
  );
}

/** The better of two runs each, against the same speech with no contact language. */
function monolingual(name: string, files: string[], project: string, plain: string): void {
  const runs = [project, plain, project, plain].map((own) => draft(...files, '--project', own));
  const { segments } = runs[0]!;
  const best = (first: number) => Math.min(runs[first]!.seconds, runs[first + 2]!.seconds).toFixed(1);
  const other = segments.filter(({ language }) => /^(fr|en|qab)/.test(language ?? ''));
  console.log(
    `  ${name} alone: ${percent(totalLength(other), totalLength(segments))} drafted as a contact language, in ${best(0)} s against ${best(1)} s`,
  );
}

const training = await sentencesOf(...audioIn('mboshi-french/train'));
function elicitation(name: string, sentences: typeof training, written: (row: Segment) => boolean): string[] {
  splice(join(scratch, `${name}.wav`), sentences, written);
  return [join(scratch, `${name}.wav`)];
}
const bilingual = (name: string, paths: string[], tag = 'fr') =>
  learned(`switching-${name}`, paths, { from: mboshiHour(), contact: [tag] });
const relabelled = training.map((own) => (isFrench(own) ? { ...own, language: unknown } : own));
const projects = {
  'No French marked': bilingual('unmarked', []),
  'French marked': bilingual('marked', ['mboshi-french/train']),
  'French, and a third of the Mboshi, left in gaps': bilingual(
    'gaps',
    elicitation('gaps', training, (row) => isMboshi(row) && Math.round(1000 * row.start) % 3 > 0),
  ),
  'French learned as a language that Whisper does not know': bilingual(
    'learned',
    elicitation('learned', relabelled, () => true),
    unknown,
  ),
};

const [rows, sentences] = [rowsOf(mixed), await sentencesOf(mixed)];
const close = join(scratch, 'close.wav');
const closeRows = splice(close, sentences.map(trimmed));
const [rare, own] = [join(scratch, 'rare.wav'), await sentencesOf(...mboshiFiles)];
const random = new Random(1);
for (const sentence of sentences.filter(isFrench)) {
  if (totalLength(own.filter(isFrench)) + length(sentence) / 2 < 0.05 * totalLength(own))
    own.splice(random.below(own.length), 0, sentence);
}
const rareRows = splice(rare, own);

console.log(`Whisper alone on the true French: ${alone(rows.filter(isFrench), '--language', 'fr')}`);
for (const [name, project] of Object.entries(projects)) {
  console.log(`${name}. Alone on the true Mboshi: ${alone(rows.filter(isMboshi), '--project', project)}`);
  report('as it is', mixed, rows, project);
  report('with no pauses', close, closeRows, project);
  report('French at 5%', rare, rareRows, project);
  monolingual('Mboshi', mboshiFiles, project, mboshiHour());
}
const withEnglish = learned('nafsan-english', [], { from: nafsan(), contact: ['en', 'fr'] });
console.log('Nafsan, with English and French as contact languages');
monolingual('Nafsan', nafsanStories('lelep', 'taapes', 'tafra'), withEnglish, nafsan());
