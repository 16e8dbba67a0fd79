/** Drafts speech that switches language, from whole recordings: node bench/switching.ts [dev|train] */
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { overlap, totalLength } from '../core/formats/spans.ts';
import { writeTranscript } from '../core/formats/write.ts';
import type { Segment, Transcript } from '../core/transcript.ts';
import { audioIn, beside, newProject, voicekeep } from './command.ts';
import { corpora, work } from './places.ts';
import { rates } from './scoring.ts';

const [mixed] = audioIn(`mboshi-french/${process.argv[2] ?? 'dev'}`) as [string];
const isFrench = ({ language }: Pick<Segment, 'language'>) => /^fr/.test(language ?? '');

function rowsOf(audio: string): Segment[] {
  const lines = readFileSync(beside(audio, 'tsv'), 'utf8').trimEnd().split('\n').slice(1);
  return lines.map((line) => {
    const [from, to, , language = null, text = ''] = line.split('\t');
    return { start: Number(from) / 1000, end: Number(to) / 1000, speaker: null, language, text, words: [] };
  });
}

function draft(...args: string[]) {
  const { stdout, seconds } = voicekeep('transcribe', ...args);
  return { seconds, segments: stdout.split(/^(?=\{)/m).flatMap((json) => (JSON.parse(json) as Transcript).segments) };
}

const joined = (segments: Segment[]) => segments.map(({ text }) => text).join(' ');
const errors = (rows: Segment[], segments: Segment[]) => rates([{ reference: joined(rows), draft: joined(segments) }]);
const percent = (part: number, whole: number) => `${((100 * part) / whole).toFixed(1)}%`;
const covered = (rows: Segment[], segments: Segment[]) =>
  rows.flatMap((row) => segments.map((own) => Math.max(0, overlap(row, own)))).reduce((a, b) => a + b, 0);

/** The model of an hour of Mboshi, with French as a contact language, learned again with 5 more minutes. */
function bilingual(name: string, paths: string[]): string {
  const [first, project] = [join(work, 'mboshi-1h'), join(work, name)];
  if (!existsSync(first)) voicekeep('learn', newProject('mboshi-1h', ['mboshi/train-a', 'mboshi/train-b']));
  if (existsSync(project)) return project;
  cpSync(first, project, { recursive: true });
  const path = join(project, 'voicekeep.json');
  writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, 'utf8')), contact: ['fr'] }));
  voicekeep('import', project, ...paths.map((own) => join(corpora, own)));
  voicekeep('learn', project);
  return project;
}

const rows = rowsOf(mixed);
const [french, mboshi] = [rows.filter(isFrench), rows.filter((row) => !isFrench(row))];
const scratch = join(work, 'switching');
rmSync(scratch, { recursive: true, force: true });
mkdirSync(scratch, { recursive: true });
function alone(own: Segment[], ...model: string[]): string {
  writeFileSync(join(scratch, 'spans.eaf'), writeTranscript({ segments: own }, 'eaf'));
  return errors(own, draft(mixed, ...model, '--segments', join(scratch, 'spans.eaf')).segments);
}

const projects = {
  'no French marked': bilingual('switching-unmarked', ['mboshi/train-c/abiayi-train-c-01.opus']),
  'French marked': bilingual('switching-marked', ['mboshi-french/train']),
};
const monolingual = draft(...audioIn('mboshi/dev'), '--project', join(work, 'mboshi-1h'));
console.log(`Whisper alone on the true French: ${alone(french, '--language', 'fr')}`);
for (const [name, project] of Object.entries(projects)) {
  const { segments } = draft(mixed, '--project', project);
  const [asFrench, asMboshi] = [segments.filter(isFrench), segments.filter((own) => !isFrench(own))];
  const right = covered(french, asFrench) + covered(mboshi, asMboshi);
  console.log(`${name}: the language is right for ${percent(right, totalLength(rows))} of the sentences' time,`);
  console.log(
    `  and ${percent(right, covered(rows, segments))} of what was drafted; French found: ${percent(covered(french, asFrench), totalLength(french))}`,
  );
  console.log(
    `  Mboshi ${errors(mboshi, asMboshi)}, alone ${alone(mboshi, '--project', project)}; French ${errors(french, asFrench)}`,
  );
  const only = draft(...audioIn('mboshi/dev'), '--project', project);
  console.log(
    `  Mboshi alone: ${percent(totalLength(only.segments.filter(isFrench)), totalLength(only.segments))} drafted as French,`,
  );
  console.log(
    `  in ${only.seconds.toFixed(1)} s, against ${monolingual.seconds.toFixed(1)} s with no contact language`,
  );
}
