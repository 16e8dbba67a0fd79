import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Random } from '../../native-models/training/random.ts';
import { findUtterances } from '../../native-models/voice/utterances.ts';
import { inBlocks, joined, samplesOf, silence, speechFile } from './speech.ts';

const random = new Random(1);
function sound(seconds: number, hertzAt: (time: number) => number, levelAt = (_: number) => 0.1): Float32Array {
  let phase = 0;
  return silence(seconds).map((_, i) => {
    phase += (2 * Math.PI * hertzAt(i / 16000)) / 16000;
    const wave = [1, 2, 3, 4].reduce((sum, k) => sum + Math.sin(k * phase) / k, 0);
    return levelAt(i / 16000) * wave + random.between(-0.003, 0.003);
  });
}
const found = (...parts: Float32Array[]) => Array.fromAsync(findUtterances(inBlocks(joined(...parts))));

test('keeps a song with no pause, cut at its quietest points, and tells it from speech', async () => {
  const dips = [13, 27];
  const song = sound(
    42,
    (time) => [220, 247, 294, 262][Math.floor(time * 1.5) % 4]! * (1 + 0.01 * Math.sin(35 * time)),
    (time) => (dips.some((dip) => Math.abs(time - dip) < 0.2) ? 0.03 : 0.1),
  );
  const all = await found(song, silence(2), await samplesOf(speechFile('river')));
  assert.deepEqual(
    all.map(({ start, end, sung }) => sung && [Math.round(start), Math.round(end)]),
    [[0, 13], [13, 27], [27, 42], false],
  );
  assert.deepEqual([all[0]!.end, all[1]!.end], [all[1]!.start, all[2]!.start]);
});

test('keeps chant on nearly one note, but not a hum', async () => {
  const [chant] = await found(sound(8, (time) => 130 * (1 + 0.02 * Math.sin(3 * time))));
  assert.ok(chant!.end - chant!.start > 7.5);
  for (const hertz of [50, 100, 120, 440])
    assert.ok(
      (await found(sound(8, () => hertz))).every(({ sung, end }) => !sung && end < 2),
      `${hertz}`,
    );
});
