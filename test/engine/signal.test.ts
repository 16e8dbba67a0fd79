import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { resample } from '../../native-models/signal/resample.ts';
import { cutSpans, findUtterances } from '../../native-models/voice/utterances.ts';
import { inBlocks, joined, samplesOf, silence, speechFile } from './speech.ts';

const tone = (hertz: number, rate: number, seconds: number) =>
  Float32Array.from({ length: Math.round(rate * seconds) }, (_, i) => Math.sin((2 * Math.PI * hertz * i) / rate));
const resampled = async (samples: Float32Array, rate: number) =>
  joined(...(await Array.fromAsync(resample(inBlocks(samples), rate))));
const river = await samplesOf(speechFile('river'));

for (const rate of [8000, 11025, 22050, 44100, 48000, 96000]) {
  test(`resamples ${rate} Hz without moving or changing a tone`, async () => {
    const [result, ideal] = [await resampled(tone(1234, rate, 2.4), rate), tone(1234, 16000, 2.4)];
    assert.equal(result.length, ideal.length);
    for (let i = 100; i < ideal.length - 100; i++) assert.ok(Math.abs(result[i]! - ideal[i]!) < 2e-3, `sample ${i}`);
  });
}

test('removes what 16 kHz cannot hold, rather than folding it down', async () => {
  assert.ok((await resampled(tone(9000, 48000, 1), 48000)).subarray(100, -100).every((x) => Math.abs(x) < 2e-3));
});

test('an odd rate does not drift', async () => {
  const click = new Float32Array(48005 * 60);
  click[48005 * 59.6] = 1;
  const result = await resampled(click, 48005);
  assert.ok(Math.abs(result.indexOf(result.reduce((a, b) => Math.max(a, b))) - 16000 * 59.6) <= 2);
});

for (const [name, gain] of [
  ['speech', 1],
  ['very quiet speech', 0.003],
] as const) {
  test(`finds each utterance of ${name} between silences`, async () => {
    const audio = joined(silence(8), river, silence(2), river, silence(15)).map((x) => x * gain);
    const found = await Array.fromAsync(findUtterances(inBlocks(audio)));
    const length = river.length / 16000;
    assert.equal(found.length, 2);
    found.forEach(({ start, end, samples }, i) => {
      const begins = 8 + i * (length + 2);
      assert.ok(start <= begins && start > begins - 0.5 && Math.abs(end - begins - length) < 0.5, `${start} to ${end}`);
      assert.deepEqual(samples, audio.slice(Math.round(start * 16000), Math.round(end * 16000)));
    });
  });
}

test('cuts speech with no pause into utterances of at most 20 s, leaving nothing out', async () => {
  const unbroken = river.subarray(
    0,
    river.findLastIndex((x) => Math.abs(x) > 0.02),
  );
  const audio = joined(...Array(16).fill(unbroken));
  const found = await Array.fromAsync(findUtterances(inBlocks(audio)));
  assert.ok(found.every(({ samples }) => samples.length <= 20 * 16000));
  assert.deepEqual(joined(...found.map(({ samples }) => samples)), audio);
});

test('gives exactly the samples of any spans: overlapping, long, or beyond the end', async () => {
  const audio = Float32Array.from({ length: 70 * 16000 }, (_, i) => i);
  const span = fc
    .tuple(fc.nat(75_000), fc.nat(60_000))
    .map(([from, length]) => ({ start: from / 1000, end: (from + length) / 1000 }));
  const property = fc.property(fc.array(span, { maxLength: 4 }), async (spans) => {
    const parts = await Array.fromAsync(cutSpans(inBlocks(audio), spans));
    assert.ok(parts.every(({ samples }) => samples.length <= 20 * 16000));
    for (const wanted of spans) {
      const own = parts.filter((part) => part.span === wanted);
      assert.equal(
        own.findIndex(({ last }) => last),
        own.length - 1,
      );
      const cut = audio.slice(Math.round(wanted.start * 16000), Math.round(wanted.end * 16000));
      assert.ok(Buffer.from(joined(...own.map(({ samples }) => samples)).buffer).equals(Buffer.from(cut.buffer)));
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
});
