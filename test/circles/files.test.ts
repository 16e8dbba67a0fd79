import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { appendFileSync, copyFileSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { openFile } from '../../core/byte-source.ts';
import { isSealedWhole, openCircleVault } from '../../core/circles/circle-vault.ts';
import { newSecret, vaultFolder } from '../../core/circles/keys.ts';
import { unsealer } from '../../core/circles/sealed-file.ts';
import { newFolder } from '../formats/elan-files.ts';

function newVault() {
  const [project, key] = [newFolder(), { id: randomUUID(), generation: 1, key: newSecret(), names: newSecret() }];
  const vault = openCircleVault(project, key, { create: true });
  const whole = (name: string) => {
    using again = openCircleVault(project, key);
    using source = again.read(name);
    return Buffer.from(source.read(0, source.size));
  };
  return { ...vault, whole, pathOf: (name: string) => join(vaultFolder(project, key), vault.storedName(name)) };
}

const content = Buffer.from(Uint8Array.from({ length: 300_000 }, (_, i) => (i * i) >> 3));
const nearAnEdge = fc
  .tuple(fc.nat(3), fc.integer({ min: -42, max: 2 }))
  .map(([n, off]) => Math.max(0, 65_520 * n + off));
const place = fc.oneof(nearAnEdge, fc.nat(content.length));

test('any stretch of a file reads back exactly, however it was written', async () => {
  using vault = newVault();
  const property = fc.property(
    fc.array(place, { minLength: 1, maxLength: 4 }),
    place,
    place,
    async (cuts, offset, length) => {
      const ends = cuts.toSorted((a, b) => a - b);
      const pieces = ends.map((end, i) => content.subarray(ends[i - 1] ?? 0, end));
      vault.write('audio/a.wav', pieces);
      vault.write('takes/a.wav', pieces.slice(0, 1));
      for (const piece of pieces.slice(1)) await vault.append('takes/a.wav', piece);
      for (const name of ['audio/a.wav', 'takes/a.wav']) {
        using source = vault.read(name);
        assert.deepEqual([source.size, vault.sizeOf(name)], [ends.at(-1), ends.at(-1)]);
        assert.ok(
          content
            .subarray(0, source.size)
            .subarray(offset, offset + length)
            .equals(source.read(offset, length)),
        );
      }
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test('a file that is changed, cut short or swapped for another is refused, and damage shows without the key', () => {
  using vault = newVault();
  for (const name of ['audio/a', 'audio/b']) vault.write(name, [content]);
  const [path, sound] = [vault.pathOf('audio/a'), readFileSync(vault.pathOf('audio/a'))];
  const flipped = (at: number) => Buffer.from(sound).fill(~sound[at]!, at, at + 1);
  for (const bytes of [
    flipped(0),
    flipped(9),
    flipped(70_000),
    sound.subarray(0, 2 * 65_536 + 32),
    sound.subarray(0, 20),
  ]) {
    writeFileSync(path, bytes);
    assert.throws(() => vault.whole('audio/a'), /this file is damaged/);
    using stored = openFile(path);
    assert.equal(isSealedWhole(stored), false);
  }
  copyFileSync(vault.pathOf('audio/b'), path);
  assert.throws(() => vault.whole('audio/a'), /this file is damaged/);
});

test('a take whose last piece was torn keeps the rest, and can go on', async () => {
  for (const tear of [
    (path: string) => truncateSync(path, 200),
    (path: string) => appendFileSync(path, Buffer.alloc(99)),
  ]) {
    using vault = newVault();
    vault.write('takes/a', [content.subarray(0, 100)]);
    tear(vault.pathOf('takes/a'));
    assert.deepEqual(vault.whole('takes/a'), content.subarray(0, 100));
    await vault.append('takes/a', content.subarray(100, 150));
    assert.deepEqual(vault.whole('takes/a'), content.subarray(0, 150));
  }
});

test("reads what Tink's own library sealed", () => {
  const sealed = Buffer.from(
    'KJQa36oBoXNuZwi5vdTefY7oIB9OFLOcGOzzlZSklhuIxd8OLk6NFCF3hl3tWIB3+iE7HU1QcZn8g9nuQ/iO0tGQbTdhTUQ9XQ==',
    'base64',
  );
  const source = {
    name: 'tink',
    size: sealed.length,
    read: (at: number, n: number) => sealed.subarray(at, at + n),
    [Symbol.dispose]() {},
  };
  const file = unsealer(Buffer.alloc(32, 7), 'audio/a', source, 0, sealed.length);
  assert.equal(Buffer.from(file.read(0, file.size)).toString(), 'down to the river');
});
