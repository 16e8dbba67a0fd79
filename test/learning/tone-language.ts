/** A made-up language whose letters are pure tones, which even a tiny random base can hear. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import wavefile from 'wavefile';
import { Random } from '../../native-models/training/random.ts';
import { elanFile, type Row } from '../formats/elan-files.ts';

const rate = 16000;
const pitches: Record<string, number> = { a: 300, b: 520, é: 800, "'": 1200, k: 1750, '˥': 2500, o: 3400, z: 4600 };
const usualWords = ['aba', "k'o", 'bé˥', 'oka', "é'ab", 'koké', 'ba˥', 'obé', 'ak', 'ébo'];

export interface RecordingSpec {
  seed: number;
  seconds: number;
  /** Sentences in each annotation. */
  together?: number;
  words?: string[];
  /** Who speaks, in turn. */
  speakers?: string[];
  /** Each speaker's pitches are the usual ones times this, with a high whistle of their own. */
  voices?: Record<string, number>;
}

/** Writes NAME.wav and NAME.eaf, with speakers taking turns, and returns the rows. */
export function writeRecording(folder: string, name: string, spec: RecordingSpec): Row[] {
  const { seed, seconds, together = 1, words = usualWords, speakers = ['Ann', 'Ben'], voices = {} } = spec;
  const random = new Random(seed);
  const samples: number[] = [];
  const sound = (duration: number, hertz = 0, whistle = 0) => {
    for (let i = 0, length = duration * rate; i < length; i++) {
      const swell = Math.sin((Math.PI * i) / length);
      const wave = Math.sin((2 * Math.PI * hertz * i) / rate) + Math.sin((2 * Math.PI * whistle * i) / rate) / 2;
      samples.push(Math.round(8000 * swell * wave + random.between(-60, 60)));
    }
  };
  const now = () => Math.round((1000 * samples.length) / rate);
  const rows: Row[] = [];
  while (now() < seconds * 1000) {
    const start = now();
    const voice = voices[speakers[rows.length % speakers.length]!];
    const sentences = Array.from({ length: together }, () => {
      const sentence = Array.from({ length: 3 + random.below(3) }, () => words[random.below(words.length)]).join(' ');
      sound(random.between(0.1, 0.4));
      for (const letter of sentence)
        sound(random.between(0.07, 0.12), (voice ?? 1) * (pitches[letter] ?? 0), 5500 * (voice ?? 0));
      sound(0.2);
      return sentence;
    });
    rows.push([start, now(), sentences.join(' ')]);
  }
  const wav = new wavefile.WaveFile();
  wav.fromScratch(1, rate, '16', samples);
  const tiers = speakers.map((speaker, turn) => ({
    id: `tx@${speaker}`,
    speaker,
    rows: rows.filter((_, i) => i % speakers.length === turn),
  }));
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `${name}.wav`), wav.toBuffer());
  writeFileSync(join(folder, `${name}.eaf`), elanFile(tiers));
  return rows;
}

/** Enough for this language, in seconds. */
export const quickRecipe = {
  head: { width: 32, hidden: 64, blocks: 2, kernel: 7 },
  speeds: [1],
  epochs: 12,
  batchFrames: 400,
  rate: 0.01,
};
