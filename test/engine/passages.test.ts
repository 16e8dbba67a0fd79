import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Part } from '../../native-models/training/batches.ts';
import { examplesOf } from '../../native-models/training/passages.ts';
import { Random } from '../../native-models/training/random.ts';
import { packFeatures, unpackFeatures } from '../../native-models/training/stored-features.ts';
import { space } from '../../native-models/units.ts';

const [width, labelCount] = [24, 14];

/** Noisy features of a speaker who starts slowly, stops for 15 s, and ends fast. `said` is the label count at each frame. */
function unevenSpeech() {
  const random = new Random(5);
  const voice = Array.from({ length: labelCount }, () => Array.from({ length: width }, () => random.between(-1, 1)));
  const [labels, said, rows]: [number[], number[], number[][]] = [[], [], []];
  const say = (label: number, frames: number) => {
    if (label !== space) labels.push(label);
    for (let i = 0; i < frames; i++) {
      rows.push(voice[label]!.map((value) => value + random.between(-1, 1)));
      said.push(labels.filter((own) => own !== space).length);
    }
  };
  for (let word = 0; word < 300; word++) {
    if (word) labels.push(space);
    if (word % 7 === 0) say(space, word === 98 ? 750 : 20);
    for (let left = 2 + random.below(5); left; left--) {
      say(2 + Math.floor((labelCount - 2) * random.next() ** 2), (word < 150 ? 5 : 3) + random.below(3));
    }
  }
  const parts: Part[] = [];
  for (let from = 0; from < rows.length; from += 900) {
    const own = rows.slice(from, from + 900);
    const stored = unpackFeatures(
      packFeatures({ data: Float32Array.from(own.flat()), shape: [own.length, width] }),
      width,
    );
    parts.push({ frames: own.length, features: () => stored });
  }
  return { labels, said, parts };
}

test('gives each stretch of a long segment its own text, however uneven the pace', async () => {
  const { labels, said, parts } = unevenSpeech();
  const [examples] = await examplesOf([{ labels, takes: [parts] }], labelCount, { seed: 1 });
  const letters = (some: number[]) => some.filter((label) => label !== space);
  assert.deepEqual(letters(examples!.flatMap((example) => example.labels)), letters(labels));
  assert.ok(examples!.length > 2 * parts.length);
  let count = 0;
  for (const example of examples!) {
    count += letters(example.labels).length;
    const { levels, frames } = example.features();
    const part = parts.findIndex((own) => own.features().levels.buffer === levels.buffer);
    const end = 900 * part + (levels.byteOffset - parts[part]!.features().levels.byteOffset) / width + frames;
    assert.ok(Math.abs(count - said[end - 1]!) <= 3, `${count} letters by frame ${end}, not ${said[end - 1]}`);
  }
});
