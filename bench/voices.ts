/** Who spoke, and adapting to a new voice: node bench/voices.ts [dev|train] */
import { join } from 'node:path';
import { totalLength } from '../core/formats/spans.ts';
import type { Segment } from '../core/transcript.ts';
import { Random } from '../native-models/training/random.ts';
import { audioIn } from './command.ts';
import { draft, learned, mboshiHour, nafsan, nafsanStories, scratchFolder } from './projects.ts';
import { covered, fromWholeRecordings, percent, withGivenSegments } from './scoring.ts';
import { type Sentence, sentencesOf, splice } from './splice.ts';

const isDev = (process.argv[2] ?? 'dev') === 'dev';
const files = isDev
  ? audioIn('mboshi/dev')
  : audioIn('mboshi/train-c').filter((path) => /c-03|l-train-c-02/.test(path));
const scratch = scratchFolder('voices');
const bySpeaker = (segments: Segment[]) => [...Map.groupBy(segments, ({ speaker }) => speaker)];

/** Each voice may stand for one speaker, and each speaker for one voice. The greatest overlaps are paired first. */
function whoSpoke(name: string, sentences: Sentence[], seed: number, project: string): void {
  const path = join(scratch, 'shuffled.wav');
  const rows = splice(path, new Random(seed).shuffled(sentences));
  const { segments } = draft(path, '--project', project);
  const overlaps = bySpeaker(rows)
    .flatMap(([speaker, said]) =>
      bySpeaker(segments).map(([voice, heard]) => ({ speaker, voice, seconds: covered(said, heard) })),
    )
    .sort((a, b) => b.seconds - a.seconds);
  const pairs: typeof overlaps = [];
  for (const own of overlaps)
    if (!pairs.some(({ speaker, voice }) => speaker === own.speaker || voice === own.voice)) pairs.push(own);
  const [right, all] = [pairs.reduce((sum, { seconds }) => sum + seconds, 0), covered(rows, segments)];
  const paired = pairs.map(({ speaker, voice }) => `${speaker} = ${voice}`).join(', ');
  console.log(
    `${name}: ${percent(all - right, all)} to the wrong voice, of ${bySpeaker(segments).length} voices. ${paired}`,
  );
}

const [mboshi, stories] = [await sentencesOf(...files), nafsanStories('lelep', 'taapes', 'tafra')];
for (const seed of [1, 2, 3]) whoSpoke(`Mboshi, shuffle ${seed}`, mboshi, seed, mboshiHour());
whoSpoke('Mboshi, by a model of Nafsan', mboshi, 1, nafsan());
whoSpoke('Nafsan', await sentencesOf(...stories), 1, nafsan());
for (const [audio, project] of [...files.map((own) => [own, mboshiHour()]), ...stories.map((own) => [own, nafsan()])]) {
  const { segments } = draft(audio!, '--project', project!);
  const shares = bySpeaker(segments).map(
    ([voice, own]) => `${voice} ${percent(totalLength(own), totalLength(segments))}`,
  );
  console.log(`${audio!.split(/[\\/]/).at(-1)}: ${shares.join(', ')}`);
}

const isHers = (path: string) => /kouarata[^/\\]*$/.test(path);
const training = [...audioIn('mboshi/train-a'), ...audioIn('mboshi/train-b')];
const without = learned(
  'mboshi-no-kouarata',
  training.filter((path) => !isHers(path)),
);
const said = await sentencesOf(...training.filter(isHers));
splice(
  join(scratch, 'five.wav'),
  said.filter((_, i) => totalLength(said.slice(0, i + 1)) <= 300),
  () => true,
);
const adapted = learned('mboshi-adapted', [join(scratch, 'five.wav')], { from: without });
for (const [name, project] of Object.entries({ without, adapted })) {
  const [hers, others] = [files.filter(isHers), files.filter((path) => !isHers(path))];
  console.log(
    `${name}: kouarata ${withGivenSegments(project, hers)}, from the whole recording ${fromWholeRecordings(project, hers)};`,
    `the others ${fromWholeRecordings(project, others)}`,
  );
}
