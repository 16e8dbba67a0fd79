import assert from 'node:assert/strict';
import { readdirSync, rmSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { join } from 'node:path';
import { test } from 'node:test';
import { defaultCommunityBase, defaultContactModel } from '../../core/base-models/defaults.ts';
import { filesNeeded, pinnedManifest, totalBytes } from '../../core/base-models/manifest.ts';
import { obtainModel } from '../../core/base-models/obtain.ts';
import { folderOn } from '../../core/base-models/shelf.ts';
import type { Progress } from '../../native-models/progress.ts';
import { packTensors } from '../../native-models/weights/safetensors.ts';
import { name, startHub, tensorBytes, tensors, tensorsIn } from './test-hub.ts';

const toLayerOne = new Map([...tensors].filter(([key]) => /conv1|layer_norm|layers\.0\./.test(key)));
const dropHalfway = (body: Uint8Array, response: ServerResponse) =>
  response.write(body.subarray(0, body.length / 2), () => response.socket?.end());

test('fetches only the tensors in use, and says how much and how far', async (t) => {
  const hub = await startHub(t);
  await hub.pin();
  const notices: string[] = [];
  let last: Progress | undefined;
  const watch = { onNotice: (line: string) => notices.push(line), onProgress: (now: Progress) => (last = now) };
  const folder = await obtainModel(name, { encoderLayers: 1 }, watch);
  assert.deepEqual(tensorsIn(folder), toLayerOne);
  assert.ok(hub.bytesSent < 4.1 * tensorBytes);
  assert.match(notices.join('\n'), /^Downloading example\/whisper-toy \(1 MB, licence cc-by-4.0\) from 127[^\n]+$/);
  assert.equal(last?.done, last?.total ?? NaN);
});

test('adds only what is missing when more of a model is needed', async (t) => {
  const hub = await startHub(t);
  await hub.pin();
  await obtainModel(name, { encoderLayers: 1 });
  assert.deepEqual(tensorsIn(await obtainModel(name, {})), tensors);
  assert.ok(hub.bytesSent < 8.1 * tensorBytes);
});

test('keeps only the tensors in use, in one pass, when the server ignores Range', async (t) => {
  const hub = await startHub(t);
  await hub.pin();
  hub.answersRange = false;
  assert.deepEqual(tensorsIn(await obtainModel(name, { encoderLayers: 1 })), toLayerOne);
  assert.equal(hub.requests.filter((request) => request.endsWith('?stored')).length, 1);
});

test('asks the server nothing once the model is here', async (t) => {
  const hub = await startHub(t);
  const folder = await obtainModel(name, {});
  hub.requests.length = 0;
  assert.equal(await obtainModel(name, {}), folder);
  assert.equal(await obtainModel(name, { encoderLayers: 1 }), folder);
  assert.deepEqual(hub.requests, []);
});

for (const answersRange of [true, false]) {
  test(`carries on after a dropped connection, ${answersRange ? 'with' : 'without'} Range`, async (t) => {
    const hub = await startHub(t);
    hub.answersRange = answersRange;
    hub.mishaps.push(dropHalfway);
    assert.deepEqual(tensorsIn(await obtainModel(name, {})), tensors);
    if (answersRange) assert.ok(hub.bytesSent < 8 * tensorBytes);
  });
}

test('tries again when the server goes silent', async (t) => {
  const hub = await startHub(t);
  process.env.HF_HUB_DOWNLOAD_TIMEOUT = '0.5';
  hub.mishaps.push((body, response) => response.write(body.subarray(0, 1000)));
  assert.deepEqual(tensorsIn(await obtainModel(name, {})), tensors);
});

test('gives up in one line when the server keeps failing', async (t) => {
  const hub = await startHub(t);
  hub.mishaps.push(...Array(4).fill((_: Uint8Array, response: ServerResponse) => response.destroy()));
  await assert.rejects(obtainModel(name, {}), /whisper-toy: the download from 127\S+ failed .*--from STICK/);
});

for (const pinned of [true, false]) {
  test(`discards ${pinned ? 'a group' : 'a whole file'} that fails its checksum, and gets it next time`, async (t) => {
    const hub = await startHub(t);
    if (pinned) await hub.pin();
    hub.mishaps.push((body, response) => response.end(Buffer.from(body).fill(7, 5000, 5004)));
    await assert.rejects(obtainModel(name, {}), /safetensors of example\/whisper-toy failed its checksum/);
    assert.ok(!tensorsIn(folderOn(hub.home, name)).has('proj_out.weight'));
    assert.deepEqual(tensorsIn(await obtainModel(name, {})), tensors);
  });
}

test('stops when cancelled, and the next call finishes the job', async (t) => {
  await (await startHub(t)).pin();
  const stop = new AbortController();
  const cancelled = obtainModel(name, {}, { signal: stop.signal, onProgress: () => stop.abort() });
  await assert.rejects(cancelled, { name: 'AbortError' });
  assert.deepEqual(tensorsIn(await obtainModel(name, {})), tensors);
});

test('fetches every shard of a sharded model', async (t) => {
  const { files } = await startHub(t);
  const shards = Map.groupBy(tensors, ([key]) => (key.includes('encoder') ? 'a.safetensors' : 'b.safetensors'));
  const index = [...shards].flatMap(([file, members]) => members.map(([key]) => [key, file]));
  files.delete('model.safetensors');
  files.set('model.safetensors.index.json', Buffer.from(JSON.stringify({ weight_map: Object.fromEntries(index) })));
  for (const [file, members] of shards) files.set(file, packTensors(new Map(members)));
  assert.deepEqual(tensorsIn(await obtainModel(name, {})), tensors);
});

test('refuses a shard whose name leads out of the folder', async (t) => {
  const { files } = await startHub(t);
  files.delete('model.safetensors');
  files.set('model.safetensors.index.json', Buffer.from('{"weight_map": {"a": "../a.safetensors"}}'));
  await assert.rejects(obtainModel(name, {}), /is not a list of files of weights/);
});

test('says so when a name is wrong, and leaves nothing behind', async (t) => {
  const hub = await startHub(t);
  await assert.rejects(obtainModel('example/nothing', {}), /example\/nothing: .* no such public model/);
  await assert.rejects(obtainModel('../nothing', {}), /neither a folder nor a model's name/);
  assert.deepEqual(readdirSync(hub.scratch), []);
});

test('when offline, opens no connection and says how to bring the model by stick', async (t) => {
  const hub = await startHub(t);
  process.env.VOICEKEEP_OFFLINE = '1';
  await assert.rejects(obtainModel('openai/whisper-small', {}), /USB stick.*get openai\/whisper-small --from/);
  assert.deepEqual(hub.requests, []);
});

test('uses a folder in place, if it holds a model', async (t) => {
  const hub = await startHub(t);
  const folder = hub.download(join(hub.scratch, 'our own'));
  assert.equal(await obtainModel(folder, {}), folder);
  rmSync(join(folder, 'model.safetensors'));
  await assert.rejects(obtainModel(folder, {}), /our own: this is not a model's folder/);
});

test('pins both default models, and a quarter of w2v-BERT is enough', () => {
  assert.ok(pinnedManifest(defaultContactModel.name));
  const base = pinnedManifest(defaultCommunityBase.name)!;
  assert.ok(totalBytes(filesNeeded(base, defaultCommunityBase)) < 0.26 * totalBytes(base.files));
});

test("cuts groups byte for byte as when the catalogue's checksums were taken", async (t) => {
  const { files } = await (await startHub(t)).pin();
  assert.equal(
    files.find((file) => file.name === 'stem.safetensors')?.checksum,
    '0c45d88a97e94047dcd19c48e76ff9dee3812332830445a84a08ad0adcd3f78c',
  );
});
