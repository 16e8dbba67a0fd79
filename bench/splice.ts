/** Makes recordings out of the corpora's sentences. */
import { readFileSync, writeFileSync } from 'node:fs';
import { openSpeech } from '../core/audio/speech.ts';
import { wavHeader } from '../core/audio/wav-header.ts';
import { openFile } from '../core/byte-source.ts';
import { writeTranscript } from '../core/formats/write.ts';
import type { Segment } from '../core/transcript.ts';
import { sampleRate } from '../native-models/signal/spectrum.ts';
import { cutSpans } from '../native-models/voice/utterances.ts';
import { beside } from './command.ts';

export type Sentence = Segment & { samples: Float32Array };

/** The reference rows beside a corpus recording. */
export function rowsOf(audio: string): Segment[] {
  const lines = readFileSync(beside(audio, 'tsv'), 'utf8').trimEnd().split('\n').slice(1);
  return lines.map((line) => {
    const [from, to, speaker = null, language = null, text = ''] = line.split('\t');
    return { start: Number(from) / 1000, end: Number(to) / 1000, speaker, language, text, words: [] };
  });
}

/** A sentence of over 20 s comes as its parts. */
export async function sentencesOf(...files: string[]): Promise<Sentence[]> {
  const all = [];
  for (const audio of files) {
    using source = openFile(audio);
    for await (const { span, start, end, samples } of cutSpans((await openSpeech(source)).blocks, rowsOf(audio))) {
      all.push({ ...span, start, end, samples: samples.slice() });
    }
  }
  return all;
}

/** Writes them end to end as a WAV file, with an ELAN file of those that are `written`, and gives their new rows. */
export function splice(path: string, sentences: Sentence[], written?: (row: Segment) => boolean): Segment[] {
  let at = 0;
  const rows = sentences.map(({ samples, ...row }) => {
    at += samples.length;
    return { ...row, start: (at - samples.length) / sampleRate, end: at / sampleRate };
  });
  const levels = sentences.map(({ samples }) =>
    Buffer.from(Int16Array.from(samples, (sample) => 32767 * Math.max(-1, Math.min(1, sample))).buffer),
  );
  writeFileSync(path, Buffer.concat([wavHeader({ sampleRate, channels: 1, bits: 16 }, 2 * at), ...levels]));
  if (written) writeFileSync(beside(path, 'eaf'), writeTranscript({ segments: rows.filter(written) }, 'eaf'));
  return rows;
}

/** Without its silent ends, but for 30 ms. */
export function trimmed(sentence: Sentence): Sentence {
  const { samples } = sentence;
  const step = sampleRate / 100;
  const energies = Array.from({ length: samples.length / step }, (_, i) =>
    samples.subarray(i * step, (i + 1) * step).reduce((sum, sample) => sum + sample ** 2, 0),
  );
  const floor = Math.max(...energies) / 300;
  const isLoud = (energy: number) => energy > floor;
  const [first, last] = [Math.max(0, energies.findIndex(isLoud) - 3), energies.findLastIndex(isLoud) + 4];
  return { ...sentence, samples: samples.subarray(first * step, last * step) };
}
