import assert from 'node:assert/strict';
import { copyFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { isAtHand, obtainModel } from '../../core/base-models/obtain.ts';
import { folderOn } from '../../core/base-models/shelf.ts';
import { CommunityBase } from '../../native-models/community-base.ts';
import { differenceFrom, type Precision } from '../../native-models/graph/devices.ts';
import { trialSound } from '../../native-models/signal/trial-sound.ts';
import { Random } from '../../native-models/training/random.ts';
import { Checkpoint } from '../../native-models/weights/checkpoint.ts';
import { writeCompact } from '../../native-models/weights/compact.ts';
import { dequantise, quantise, rowScales } from '../../native-models/weights/quantise.ts';
import { packTensors } from '../../native-models/weights/safetensors.ts';
import { packModel } from '../../scripts/installer/models.ts';
import { writeTinyW2vBert } from '../engine/tiny-models.ts';
import { newFolder } from '../formats/elan-files.ts';
import { name, startHub } from './test-hub.ts';

test('weights that were stored in int8 are quantised to the very same levels and scales', () => {
  const random = new Random(1);
  const [rows, columns] = [20_000, 16];
  const size = (i: number) => (i < columns ? 0 : 2 ** ((Math.floor(i / columns) % 40) - 30));
  const matrix = Float32Array.from({ length: rows * columns }, (_, i) => size(i) * random.between(-1, 1));
  const scales = rowScales(matrix, rows);
  const levels = quantise(matrix, scales);
  const again = dequantise(levels, scales);
  assert.deepEqual([rowScales(again, rows), quantise(again, scales)], [scales, levels]);
});

test('a compact base is the same base on the CPU, and close to it in float32', async () => {
  const [original, compact, preparedFolder] = [writeTinyW2vBert(newFolder()), newFolder(), newFolder()];
  const [checkpoint, file] = [new Checkpoint(original), 'model.safetensors'];
  writeCompact(checkpoint, checkpoint.namesIn(file), join(compact, file));
  copyFileSync(join(original, 'config.json'), join(compact, 'config.json'));
  assert.ok(statSync(join(compact, file)).size < statSync(join(original, file)).size / 2);

  async function hear(folder: string, precision: Precision) {
    await using base = new CommunityBase(folder, { layers: 2, precision, preparedFolder });
    return { id: base.id, features: await base.encode(trialSound(2)) };
  }
  assert.deepEqual(await hear(compact, 'int8'), await hear(original, 'int8'));
  // Above zero, or one copy's prepared weights have been taken for the other's.
  const off = differenceFrom((await hear(original, 'float32')).features, (await hear(compact, 'float32')).features);
  assert.ok(off > 0 && off < 0.03, `${off}`);
});

test("uses an installer's copy with no download, until a download holds as much", async (t) => {
  const hub = await startHub(t);
  await hub.pin();
  const shelf = newFolder();
  await packModel({ name, encoderLayers: 1 }, shelf);
  rmSync(hub.home, { recursive: true });
  await hub.pin();
  process.env.VOICEKEEP_PACKED_MODELS = shelf;
  t.after(() => delete process.env.VOICEKEEP_PACKED_MODELS);
  hub.requests.length = 0;
  assert.equal(await obtainModel(name, { encoderLayers: 1 }), folderOn(shelf, name));
  assert.deepEqual([hub.requests, isAtHand(name, { encoderLayers: 2 })], [[], false]);

  assert.equal(await obtainModel(name, { encoderLayers: 2 }), folderOn(hub.home, name));
  assert.equal(await obtainModel(name, { encoderLayers: 1 }), folderOn(hub.home, name));
});

test('keeps other tensors exactly, in half precision where that loses nothing', () => {
  const [original, compact, file] = [newFolder(), newFolder(), 'model.safetensors'];
  const data = Float32Array.from({ length: 1000 }, (_, i) => Math.sin(i));
  const tensors = new Map([
    ['full', { shape: [1000], data }],
    ['half', { shape: [1000], data: data.map(Math.f16round) }],
  ]);
  writeFileSync(join(original, file), packTensors(tensors));
  writeCompact(new Checkpoint(original), [...tensors.keys()], join(compact, file));
  assert.ok(statSync(join(compact, file)).size < 7000);
  for (const [name, { data }] of tensors) assert.deepEqual(new Checkpoint(compact).read(name), data);
});
