/** Aligning a text, choosing pronunciations, and finding words by sound: node bench/reading.ts [dev|train] */
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { overlap, totalLength } from '../core/formats/spans.ts';
import { openProject } from '../core/project/project.ts';
import { findBySound } from '../core/search/by-sound.ts';
import type { Transcript } from '../core/transcript.ts';
import { Random } from '../native-models/training/random.ts';
import { spokenForm } from '../native-models/units.ts';
import { audioIn, voicekeep } from './command.ts';
import { mboshiHour, scratchFolder } from './projects.ts';
import { percent } from './scoring.ts';
import { sentencesOf, splice } from './splice.ts';

const isDev = (process.argv[2] ?? 'dev') === 'dev';
const [scratch, random] = [scratchFolder('reading'), new Random(1)];
const isTuning = (path: string) => /c-02/.test(path);
const [short, long, text] = ['short.wav', 'long.wav', 'text.txt'].map((name) => join(scratch, name)) as [
  string,
  string,
  string,
];
const sentences = await sentencesOf(...(isDev ? audioIn('mboshi/dev') : audioIn('mboshi/train-c').filter(isTuning)));
const rows = splice(short, sentences);

function align(audio: string, lines: string[], ...more: string[]) {
  writeFileSync(text, lines.join('\n'));
  const result = voicekeep('align', audio, text, '--project', mboshiHour(), ...more);
  return { ...result, ...(JSON.parse(result.stdout) as Transcript) };
}

const more = isDev ? await sentencesOf(...audioIn('mboshi/train-c').filter((path) => !isTuning(path))) : [];
const hour = splice(
  long,
  [...sentences, ...more].filter((_, i, all) => totalLength(all.slice(0, i + 1)) <= 3600),
);
const transcribing = voicekeep('transcribe', long, '--project', mboshiHour()).seconds;
for (const removed of [0, 0.05]) {
  const kept = hour.filter(() => random.between(0, 1) >= removed);
  const { segments, seconds, gigabytes, stderr } = align(
    long,
    kept.map((row) => row.text),
  );
  const within = kept.filter((row) =>
    segments.some((own) => own.text === row.text && own.start > row.start - 0.25 && own.end < row.end + 0.25),
  );
  const count = (pattern: RegExp) => stderr.split(pattern).length - 1;
  console.log(
    `${hour.length - kept.length} of ${hour.length} lines removed: ${percent(within.length, kept.length)} within their span,`,
    `${count(/not in the text/)} additions and ${count(/Read otherwise/)} misreadings reported;`,
    `${seconds.toFixed(0)} s and ${gigabytes.toFixed(2)} GB, against ${transcribing.toFixed(0)} s to transcribe`,
  );
}

const wordsOf = (line: { text: string }) => spokenForm(line.text).split(' ');
const vowels = /[aeiouεω]\u0301?/gu;
const neighbours: Record<string, string> = { a: 'ε', e: 'ε', ε: 'e', i: 'e', o: 'ω', ω: 'o', u: 'o' };
/** One syllable with the other tone, and for half of the words also one with the nearest vowel. */
function variantsOf(word: string): string[] {
  const plain = word.normalize('NFD');
  const changed = (change: (vowel: string) => string) => {
    const [at] = random.shuffled([...plain.matchAll(vowels)]);
    return at ? (plain.slice(0, at.index) + change(at[0]) + plain.slice(at.index + at[0].length)).normalize() : word;
  };
  const tone = changed((vowel) => (vowel.length > 1 ? vowel[0]! : `${vowel}\u0301`));
  return random.shuffled([
    word,
    tone,
    ...(random.below(2) ? [changed((vowel) => neighbours[vowel[0]!] + vowel.slice(1))] : []),
  ]);
}
const list = join(scratch, 'list.tsv');
writeFileSync(
  list,
  [...new Set(rows.flatMap(wordsOf))].map((word) => [word, ...variantsOf(word)].join('\t')).join('\n'),
);
const chosen = align(
  short,
  rows.map((row) => row.text),
  '--pronunciations',
  list,
).segments;
const syllables = rows.flatMap((row) => {
  const words = chosen.find((own) => own.translations![0]!.text === row.text && overlap(own, row) > 0)?.words ?? [];
  return wordsOf(row).flatMap((word, i) => {
    const [said, heard] = [word, words[i]?.text ?? ''].map((own) => own.normalize('NFD').match(vowels) ?? []);
    return said!.map((vowel, n) => ({ isRight: vowel === heard![n], isDoubted: (words[i]?.confidence ?? 0) < 0.5 }));
  });
});
const wrong = syllables.filter(({ isRight }) => !isRight);
const doubted = (some: typeof wrong) => percent(some.filter(({ isDoubted }) => isDoubted).length, some.length);
console.log(
  `${percent(syllables.length - wrong.length, syllables.length)} of ${syllables.length} syllables are right. Flagged words hold ${doubted(wrong)} of the wrong ones, and ${doubted(syllables)} of all`,
);

const folder = join(scratch, 'project');
rmSync(folder, { recursive: true, force: true });
cpSync(mboshiHour(), folder, { recursive: true, filter: (path) => !path.endsWith('cache') });
using project = openProject(folder);
project.vault.db.exec("UPDATE recordings SET binned = 'now'");
voicekeep('import', folder, short);
const queries = random.shuffled([...new Set(rows.flatMap(wordsOf))].filter((word) => word.length >= 5)).slice(0, 200);
const times = [0, 1].map(() => voicekeep('find', folder, queries[0]!).seconds.toFixed(1));
const results = queries.map((word) => ({
  said: rows.filter((row) => wordsOf(row).includes(word)),
  hits: findBySound([project], word, 200).hits,
}));
for (const least of [0.5, 0]) {
  const hits = results.flatMap(({ said, hits }) =>
    hits.flatMap((hit) => (hit.score > least ? said.some((row) => overlap(row, hit) > 0.2) : [])),
  );
  const found = results.flatMap(({ said, hits }) =>
    said.map((row) => hits.some((hit) => hit.score > least && overlap(row, hit) > 0.2)),
  );
  const share = (all: boolean[]) => percent(all.filter(Boolean).length, all.length);
  console.log(
    `Scores over ${least}: ${share(found)} of the sentences with the word are found, and ${share(hits)} of the hits are in one`,
  );
}
console.log(`The first search takes ${times[0]} s, and the next ${times[1]} s`);
