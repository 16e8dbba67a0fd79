/** The expected values come from Python's transformers and Silero's own graph, by bench/reference.ts. */
import assert from 'node:assert/strict';
import { mkdtempSync, readdirSync, rmSync, truncateSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { obtainModel } from '../../core/base-models/obtain.ts';
import { type BaseOptions, CommunityBase } from '../../native-models/community-base.ts';
import { voiceDetector } from '../../native-models/voice/silero.ts';
import { loadFineTuned } from '../../native-models/wav2vec2/fine-tuned.ts';
import { Checkpoint } from '../../native-models/weights/checkpoint.ts';
import { loadFineTunedWhisper } from '../../native-models/whisper/fine-tuned.ts';
import { Network } from '../../native-models/whisper/network.ts';
import { Vocabulary } from '../../native-models/whisper/vocabulary.ts';
import omnilingual from '../fixtures/omnilingual/features.json' with { type: 'json' };
import expected from '../fixtures/reference.json' with { type: 'json' };
import { joined, samplesOf, silence, speechFile } from './speech.ts';
import { writeTinyW2vBert } from './tiny-models.ts';
import { writeTinyWav2vec2 } from './tiny-wav2vec2.ts';

const scratch = mkdtempSync(join(tmpdir(), 'voicekeep-'));
after(() => rmSync(scratch, { recursive: true }));
const w2vBert = writeTinyW2vBert(join(scratch, 'tiny'));
const whisper = await obtainModel('openai/whisper-tiny', {});
const samples = await samplesOf(speechFile('river'));
const wholeWindow = joined(samples, silence(30)).subarray(0, 30 * 16000);

function assertMatches(
  data: Float32Array,
  { length, values }: { length: number; values: number[] },
  tolerance: number,
) {
  assert.equal(data.length, length);
  const ours = values.map((_, i) => data[Math.floor((i * (length - 1)) / (values.length - 1))]!);
  const error = Math.hypot(...ours.map((value, i) => value - values[i]!)) / Math.hypot(...values);
  assert.ok(error < tolerance, `the relative difference is ${error}`);
}

async function features(folder: string, audio: Float32Array, options: BaseOptions) {
  await using base = new CommunityBase(folder, options);
  return await base.encode(audio);
}

test('w2v-BERT gives what transformers gives, cut after either layer', async () => {
  for (const layers of [1, 2]) {
    assertMatches(
      (await features(w2vBert, samples, { layers, precision: 'float32' })).data,
      expected.w2vBert[layers - 1]!,
      1e-3,
    );
  }
});

for (const form of ['base', 'xls-r'] as const) {
  test(`a wav2vec2 of ${form}'s form gives and writes what transformers does`, async () => {
    const [folder, { layers, text }] = [writeTinyWav2vec2(join(scratch, form), form), expected.wav2vec2[form]];
    for (const [i, values] of layers.entries()) {
      assertMatches((await features(folder, samples, { layers: i + 1, precision: 'float32' })).data, values, 1e-3);
    }
    assertMatches((await features(folder, samples, { layers: 2 })).data, layers[1]!, 0.08);
    await using model = await loadFineTuned(folder, { precision: 'float32' });
    assert.equal((await model.recognise(samples)).text, text);
  });
}

test('an Omnilingual encoder, as PyTorch saves it, gives what fairseq2 gives', async () => {
  const chirp = Float32Array.from({ length: 2000 }, (_, i) => Math.sin(i ** 2 / 3000));
  const { data } = await features(join(import.meta.dirname, '../fixtures/omnilingual'), chirp, {
    layers: 2,
    precision: 'float32',
  });
  assertMatches(data, { length: omnilingual.length, values: omnilingual }, 1e-3);
});

test('a Whisper checkpoint writes as it is, with no timestamps asked of it', async () => {
  await using model = await loadFineTunedWhisper(whisper);
  assert.match((await model.recognise(samples)).text, /river/i);
});

test("Whisper's encoder gives what transformers gives, cut or whole", async () => {
  assertMatches(
    (await features(whisper, wholeWindow, { layers: 2, precision: 'float32' })).data,
    expected.whisperLayer2,
    1e-3,
  );
  assertMatches(
    (await features(whisper, wholeWindow, { layers: 4, precision: 'float32' })).data,
    expected.whisperEncoder,
    1e-3,
  );
});

test('int8 stays near float32 in both families', async () => {
  assertMatches((await features(w2vBert, samples, { layers: 2 })).data, expected.w2vBert[1]!, 0.08);
  assertMatches((await features(whisper, wholeWindow, { layers: 2 })).data, expected.whisperLayer2, 0.15);
});

test("Whisper's decoder gives what transformers gives, all at once or a token at a time from its cache", async () => {
  const checkpoint = new Checkpoint(whisper);
  await using network = await Network.load(checkpoint, new Vocabulary(checkpoint), { precision: 'float32' });
  const { tokens, best, scores } = expected.whisperDecoder;
  const rows = tokens.map((token, i) => ({ token, after: [...Array(i).keys()] }));
  const step = await network.hear(samples);
  const inTurn = [];
  for (const row of rows) inTurn.push(...(await step([row])));
  for (const predictions of [inTurn, await (await network.hear(samples))(rows)]) {
    predictions.forEach(({ text, special }, i) => {
      const score = text.token === best[i] ? text.score : special(best[i]!);
      assert.ok(Math.abs(score - scores[i]!) < 2e-3, `token ${i} scores ${score}`);
    });
  }
});

test("voice activity gives what Silero's own graph gives, however the stream is divided", async () => {
  await using detector = await voiceDetector();
  const chances = joined(
    await detector.next(samples.subarray(0, 512 * 40)),
    await detector.next(samples.subarray(512 * 40)),
  );
  assertMatches(chances, expected.silero, 1e-3);
});

test('every encoder hears a clip of any length without padding', async () => {
  for (const folder of [w2vBert, whisper, join(scratch, 'base'), join(scratch, 'xls-r')]) {
    await using base = new CommunityBase(folder, { layers: 1 });
    for (const length of [0, 1, 500, 16000, 47001]) {
      const { data, shape } = await base.encode(samples.subarray(0, length));
      assert.ok(Math.abs(shape[0]! - length / 320) <= 2 && data.every(Number.isFinite), `${length} samples`);
    }
  }
});

test('prepared weights give the same result, are made again when cut short, and are not shared between models', async () => {
  const options = { layers: 2, preparedFolder: join(scratch, 'prepared ŋ') };
  const direct = await features(w2vBert, samples, { layers: 2 });
  assert.deepEqual(await features(w2vBert, samples, options), direct);
  truncateSync(join(options.preparedFolder, readdirSync(options.preparedFolder)[0]!), 100);
  assert.deepEqual(await features(w2vBert, samples, options), direct);
  assert.notDeepEqual(await features(writeTinyW2vBert(join(scratch, 'other'), 2), samples, options), direct);
});

test('says which layers a model has', () => {
  assert.throws(() => new CommunityBase(w2vBert, { layers: 6 }), /cannot be cut after layer 6; choose from 1 to 2/);
});
