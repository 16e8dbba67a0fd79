import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { getModel } from '../../core/base-models/get.ts';
import { folderOn } from '../../core/base-models/shelf.ts';
import { name, startHub, tensorBytes, tensors, tensorsIn } from './test-hub.ts';

const launcher = join(import.meta.dirname, '../../cli/voicekeep.js');
const models = (...args: string[]) => promisify(execFile)(process.execPath, [launcher, 'models', ...args]);

test('resumes where it was killed', { timeout: 60_000 }, async (t) => {
  const hub = await startHub(t);
  hub.mishaps.push((body, response) => response.write(body.subarray(0, 6 * tensorBytes)));
  const killed = models('get', name);
  const part = join(folderOn(hub.home, name), 'model.safetensors.part');
  while (statSync(part, { throwIfNoEntry: false })?.size !== 6 * tensorBytes) await sleep(20, 0, { signal: t.signal });
  killed.child.kill('SIGKILL');
  await assert.rejects(killed);
  assert.match((await models()).stdout, /whisper-toy .* unfinished/);
  assert.match((await models('get', name)).stderr, /the last 1 MB/);
  assert.ok(hub.bytesSent < 2.1 * tensorBytes);
  assert.deepEqual(tensorsIn(folderOn(hub.home, name)), tensors);
});

test('downloads once when two processes ask at the same time', async (t) => {
  const hub = await startHub(t);
  await hub.pin();
  hub.mishaps.push((body, response) => setTimeout(() => response.end(body), 700));
  await Promise.all([models('get', name), models('get', name)]);
  assert.ok(hub.bytesSent < 7.1 * tensorBytes);
  assert.deepEqual(tensorsIn(folderOn(hub.home, name)), tensors);
});

test('carries a model to an offline laptop on a stick', async (t) => {
  const hub = await startHub(t);
  const stick = join(hub.scratch, 'clé USB');
  await hub.pin();
  await models('get', name, '--layers', '1');
  await models('copy', stick);
  process.env.VOICEKEEP_MODELS = join(hub.scratch, 'other laptop');
  process.env.VOICEKEEP_OFFLINE = '1';
  await models('get', name, '--layers', '1', '--from', stick);
  assert.match((await models()).stdout, /example\/whisper-toy +1 MB +cc-by-4.0 +encoder to layer 1\n/);
});

test('cuts the tensors in use out of a plain download', async (t) => {
  const hub = await startHub(t);
  await hub.pin();
  hub.download(join(hub.scratch, 'stick', 'whisper-toy'));
  assert.equal(tensorsIn(await getModel(name, { encoderLayers: 2 }, {}, join(hub.scratch, 'stick'))).size, 5);
  assert.deepEqual(hub.requests, []);
});

test('says that a plain download of an unknown model cannot be checked', async (t) => {
  const hub = await startHub(t);
  const { stderr } = await models('get', name, '--from', hub.download(join(hub.scratch, 'download')));
  assert.match(stderr, /no checksums for example\/whisper-toy/);
  assert.deepEqual(tensorsIn(folderOn(hub.home, name)), tensors);
});

test('refuses a damaged or truncated copy on a stick', async (t) => {
  const hub = await startHub(t);
  await hub.pin();
  const stick = hub.download(join(hub.scratch, 'stick'));
  const weights = join(stick, 'model.safetensors');
  writeFileSync(weights, readFileSync(weights).fill(7, 5000, 5004));
  await assert.rejects(getModel(name, {}, {}, stick), /stick: rest.safetensors .* failed its checksum/);
  truncateSync(weights, 5000);
  await assert.rejects(getModel(name, {}, {}, stick), /model.safetensors: the file is cut short/);
});

test('replaces a file that has gone bad on the disk', async (t) => {
  await (await startHub(t)).pin();
  const folder = await getModel(name, {}, {});
  const stem = join(folder, 'stem.safetensors');
  writeFileSync(stem, readFileSync(stem).fill(7, 5000, 5004));
  assert.deepEqual(tensorsIn(await getModel(name, {}, {})), tensors);
});

test('goes on to the next model when one fails', async (t) => {
  await startHub(t);
  const failure = { code: 1, stdout: /whisper-toy is ready/, stderr: /^voicekeep: example\/nothing: / };
  await assert.rejects(models('get', 'example/nothing', name), failure);
});
