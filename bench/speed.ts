/**
 * Voicekeep beside its peers, in one run: node bench/speed.ts [community|english|learning|clips|long ...]
 * `learning` comes first, since it leaves the 1-hour Mboshi project that the others use. `clips` and `long` need ffmpeg.
 */
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { audioIn, beside, ffmpeg, longRecording, newProject, peer, references, rowsOf, voicekeep } from './command.ts';
import { corpora, work } from './places.ts';
import { learned } from './projects.ts';
import { drafts, fromWholeRecordings, rates, wholePair, withGivenSegments } from './scoring.ts';

const project = join(work, 'mboshi-1h');
const dev = audioIn('mboshi/dev');
const devSpeech = dev.flatMap(rowsOf).reduce((sum, [start, end]) => sum + (Number(end) - Number(start)) / 1000, 0);
const xlsrSample = join(corpora, 'mboshi/train-a/kouarata-train-a-01.opus');
const report = (name: string, seconds: number, more = '') => console.log(`${name}: ${seconds.toFixed(1)} s ${more}`);
const memory = ({ gigabytes }: { gigabytes: number }) => `in ${gigabytes.toFixed(2)} GB`;
const ratio = (theirs: number, ours: number) => `(${(theirs / ours).toFixed(2)} times ours)`;

/** With a contact language to watch for, and written texts to steer by. Voices are always told apart. */
function withEverythingOn(): string {
  const own = learned('mboshi-everything', [], { from: project, contact: ['fr'] });
  writeFileSync(join(work, 'writing.txt'), audioIn('mboshi/train-c').flatMap(references).join('\n'));
  voicekeep('texts', own, join(work, 'writing.txt'));
  return own;
}

const parts: Record<string, () => void> = {
  learning() {
    const start = performance.now();
    newProject('mboshi-1h', ['mboshi/train-a', 'mboshi/train-b']);
    const first = voicekeep('learn', project);
    const seconds = (performance.now() - start) / 1000;
    report('Importing and learning 1 hour', seconds, `${memory(first)}; dev ${withGivenSegments(project, dev)}`);
    console.log(`  from whole recordings ${fromWholeRecordings(project, dev)}`);

    const grown = join(work, 'mboshi-65min');
    rmSync(grown, { recursive: true, force: true });
    cpSync(project, grown, { recursive: true });
    const added = voicekeep('import', grown, beside(audioIn('mboshi/train-c')[0]!, 'eaf'));
    const again = voicekeep('learn', grown);
    const share = `(${((added.seconds + again.seconds) / seconds).toFixed(2)} of the first)`;
    report(
      'Learning again after 5 more minutes',
      added.seconds + again.seconds,
      `${share}; dev ${withGivenSegments(grown, dev)}`,
    );

    const sample = peer('xlsr.py', 'train', xlsrSample);
    const epoch = (sample.seconds * 3600) / sample.speech;
    report(
      `One epoch of XLS-R 300M, scaled from ${sample.speech.toFixed(0)} s of speech`,
      epoch,
      ratio(epoch, seconds),
    );
  },

  community() {
    const plain = voicekeep('transcribe', ...dev, '--project', project);
    report('Mboshi dev', plain.seconds, memory(plain));
    const ours = voicekeep('transcribe', ...dev, '--project', withEverythingOn());
    report('The same, with everything on', ours.seconds, memory(ours));
    // Whisper knows no Mboshi. Lingala is the nearest language that it does know.
    const whisper = peer('whisper.py', work, 'batched', 'ln', ...dev);
    report('faster-whisper small, batched and greedy', whisper.seconds, ratio(whisper.seconds, ours.seconds));
    const sample = peer('xlsr.py', 'transcribe', xlsrSample);
    const xlsr = (sample.seconds * devSpeech) / sample.speech;
    report(`XLS-R 300M, scaled from ${sample.speech.toFixed(0)} s of speech`, xlsr, ratio(xlsr, ours.seconds));
  },

  english() {
    const audio = audioIn('english/dev')[0]!;
    const ours = voicekeep('transcribe', audio, '--language', 'en');
    report('English dev', ours.seconds, `${memory(ours)}; ${rates([wholePair(audio, drafts(ours.stdout).join(' '))])}`);
    for (const setting of ['defaults', 'batched']) {
      const { seconds, texts } = peer('whisper.py', work, setting, 'en', audio);
      report(
        `faster-whisper small, ${setting}`,
        seconds,
        `${ratio(seconds, ours.seconds)}; ${rates([wholePair(audio, texts[0]!)])}`,
      );
    }
  },

  clips() {
    const clips = [
      [dev[0]!, '--project', project],
      [audioIn('english/dev')[0]!, '--language', 'en'],
    ];
    for (const [source, ...model] of clips) {
      const clip = join(work, 'clip.m4a');
      ffmpeg('-i', source!, '-t', '5', clip);
      const times = Array.from({ length: 5 }, () => voicekeep('transcribe', clip, ...model).seconds);
      report(`A 5-second M4A clip with ${model[0]}, slowest of five`, Math.max(...times));
    }
  },

  long() {
    const result = voicekeep('transcribe', longRecording(10), '--project', project, '--format', 'eaf');
    report('A 10-hour MP3', result.seconds, memory(result));
  },
};

const names = process.argv.slice(2);
for (const name of names.length ? names : Object.keys(parts)) parts[name]!();
