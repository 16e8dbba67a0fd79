/** Asks Python's transformers and Silero's own graph for the expected values in test/fixtures/reference.json. */
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { obtainModel } from '../core/base-models/obtain.ts';
import { CommunityBase } from '../native-models/community-base.ts';
import { samplesOf, speechFile } from '../test/engine/speech.ts';
import { writeTinyW2vBert } from '../test/engine/tiny-models.ts';
import { writeTinyWav2vec2 } from '../test/engine/tiny-wav2vec2.ts';
import { python, work } from './places.ts';

const folder = join(work, 'reference');
mkdirSync(folder, { recursive: true });
const samples = await samplesOf(speechFile('river'));
writeFileSync(join(folder, 'samples.f32'), samples);
writeTinyW2vBert(join(folder, 'tiny'));
for (const form of ['base', 'xls-r'] as const) writeTinyWav2vec2(join(folder, form), form);
const expected = execFileSync(python, [join(import.meta.dirname, 'peers/reference.py'), folder], {
  stdio: ['ignore', 'pipe', 'inherit'],
});
writeFileSync(join(import.meta.dirname, '../test/fixtures/reference.json'), expected);

// The full-size models are too large for the tests, so they are compared here.
for (const name of ['facebook/w2v-bert-2.0', 'openai/whisper-small', 'facebook/wav2vec2-base-960h']) {
  const theirs = new Float32Array(new Uint8Array(readFileSync(join(folder, `${name.split('/')[1]}.f32`))).buffer);
  const audio = new Float32Array(name.includes('whisper') ? 30 * 16000 : samples.length);
  audio.set(samples);
  for (const precision of ['float32', 'int8'] as const) {
    await using base = new CommunityBase(await obtainModel(name, { encoderLayers: 6 }), { layers: 6, precision });
    const { data } = await base.encode(audio);
    const error =
      data.reduce((sum, x, i) => sum + (x - theirs[i]!) ** 2, 0) / theirs.reduce((sum, x) => sum + x * x, 0);
    console.log(`${name}, layer 6, ${precision}: relative RMS difference ${Math.sqrt(error).toPrecision(2)}`);
  }
}
