import assert from 'node:assert/strict';
import { randomBytes, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { test } from 'node:test';
import wavefile from 'wavefile';
import { createHandler } from '../../core/api/handler.ts';
import { Backend } from '../../core/app/backend.ts';
import { serveToBrowser } from '../../core/app/browser-shell.ts';
import { openAudio } from '../../core/audio/decode.ts';
import { headerBytes, wavHeader } from '../../core/audio/wav-header.ts';
import { JobQueue } from '../../core/jobs/queue.ts';
import { forkWorker } from '../../core/jobs/run-task.ts';
import { wav, workspace } from '../project/workspace.ts';
import { startServer, until } from './server.ts';

test('the browser shell refuses other hosts, other origins and requests without its token', async () => {
  await using shell = await serveToBrowser(() => new Response('in'));
  const { origin, port } = new URL(shell.address);
  const status = async (url: string, headers = {}) =>
    (await once(get(url, { headers, agent: false }), 'response'))[0].resume().statusCode;
  assert.equal(await status(`${shell.address}api/state`, { origin }), 200);
  for (const path of ['/', '/api/state', `/${'x'.repeat(32)}/api/state`])
    assert.equal(await status(origin + path), 401);
  for (const headers of [
    { host: `example.test:${port}` },
    { host: `localhost:${port}` },
    { origin: 'http://example.test' },
    { origin: 'null' },
  ]) {
    assert.equal(await status(shell.address, headers), 403);
  }
  assert.deepEqual([await status(shell.invitation), await status(shell.invitation)], [303, 401]);
});

test('serves ranges exactly, keeps nothing in the browser, and refuses bad requests with one line', async () => {
  using space = workspace();
  await space.bring(space.put('story.wav', wav(3)));
  await using server = await startServer({ project: space.project.folder });
  const [{ id }] = await server.call('GET', 'recordings');
  const part = async (range: string) => {
    const response = await fetch(`${server.address}api/recordings/${id}/original`, { headers: { range } });
    assert.equal(response.headers.get('cache-control'), 'no-store');
    return [response.status, Buffer.from(await response.arrayBuffer())];
  };
  assert.deepEqual(await part('bytes=8-11'), [206, Buffer.from('WAVE')]);
  assert.deepEqual(await part('bytes=-2'), [206, wav(3).subarray(-2)]);
  assert.deepEqual(await part('bytes=0-'), [206, wav(3)]);
  assert.equal((await part('bytes=99999999-'))[0], 416);
  assert.match((await fetch(server.address)).headers.get('content-security-policy')!, /default-src 'none'/);

  const upload = `uploads?batch=${randomUUID()}&offset=0&modified=0&name=../../voicekeep.json`;
  assert.equal((await server.request('POST', upload, new Uint8Array(1))).status, 409);
  assert.equal((await server.request('PATCH', `recordings/${id}`, { title: ' ' })).status, 400);
  assert.equal((await server.request('GET', `recordings/${randomUUID()}`)).status, 404);
  assert.equal((await fetch(`${server.address}assets/..%2f..%2f..%2fpackage.json`)).status, 404);
});

test('a take keeps exactly the samples that were confirmed before a kill', async () => {
  using space = workspace();
  const project = space.project.folder;
  const [id, samples] = [randomUUID(), randomBytes(30_001)];
  await using first = await startServer({ project });
  await first.call('PUT', `takes/${id}`, { channels: 1, details: { title: 'Cut off' } });
  for (const [from, to] of [
    [0, 9000],
    [0, 18_000],
    [18_000, 30_001],
  ]) {
    await first.call('POST', `takes/${id}/samples?offset=${from}`, samples.subarray(from, to));
  }
  assert.equal((await first.request('POST', `takes/${id}/samples?offset=40000`, samples)).status, 409);
  await first.kill();

  await using second = await startServer({ project });
  await second.settled();
  assert.equal((await second.call('GET', `recordings/${id}`)).title, 'Cut off');
  const file = new Uint8Array(await (await second.request('GET', `recordings/${id}/original`)).arrayBuffer());
  const { fmt, data } = new wavefile.WaveFile(file) as unknown as Record<string, Record<string, unknown>>;
  assert.deepEqual([fmt!.sampleRate, fmt!.bitsPerSample], [48_000, 24]);
  assert.deepEqual(Buffer.from(data!.samples as Uint8Array), samples.subarray(0, 30_000));
  assert.deepEqual(space.project.vault.list('takes'), []);
});

test('a take beyond 4 GB gets a header that reads', async () => {
  const dataBytes = 9 * 3600 * 48_000 * 3;
  const header = wavHeader({ sampleRate: 48_000, channels: 1, bits: 24 }, dataBytes);
  const read = (offset: number, length: number) => Uint8Array.from({ length }, (_, i) => header[offset + i] ?? 0);
  assert.equal(
    (await openAudio({ name: 'long', size: headerBytes + dataBytes, read, [Symbol.dispose]() {} })).duration,
    9 * 3600,
  );
});

test('a job goes on after the app is killed, and a project opens in one app at a time', async () => {
  using space = workspace();
  const project = space.project.folder;
  const paths = [1, 2, 3].map((level) => space.put(`${level}.wav`, wav(level)));
  await using first = await startServer({ project });
  await first.call('POST', 'jobs', { kind: 'import', paths });
  await using other = await startServer();
  assert.equal((await (await other.request('PUT', 'project', { folder: project })).json()).reason, 'inUse');
  await first.kill();
  await using second = await startServer({ home: first.home });
  await second.settled();
  assert.equal((await second.call('GET', 'recordings')).length, 3);
});

test('a crashed engine is started again, and reported if it keeps crashing; the laptop stays awake meanwhile', async () => {
  using space = workspace();
  let crashes = 2;
  const awake: boolean[] = [];
  await using backend = new Backend({
    keepAwake: (now) => awake.at(-1) === now || awake.push(now),
    startWorker(script) {
      const worker = forkWorker(script);
      if (crashes-- > 0) setTimeout(worker.kill, 20);
      return worker;
    },
  });
  await backend.open(space.project.folder);
  const { jobs } = backend.workspace;
  const outcome = (level: number) => {
    const id = jobs.add({ kind: 'import', paths: [space.put(`${level}.wav`, wav(level))], author: '' });
    return until(
      () => jobs.list().every(({ state }) => /done|failed/.test(state)) && jobs.list().find((job) => job.id === id),
    );
  };
  assert.equal((await outcome(1)).state, 'done');
  assert.deepEqual(awake, [false, true, false]);
  crashes = 3;
  assert.equal((await outcome(2)).failure?.reason, 'crashed');
  assert.equal((await (await createHandler(backend)(new Request('http://app/api/recordings'))).json()).length, 1);
});

test('drafting gives way to learning and to a newer request, and then goes on', async () => {
  using space = workspace();
  const started: string[] = [];
  let finish = () => {};
  await using jobs = new JobQueue(() => [space.project], {
    run: (task, _, { signal }) =>
      new Promise((resolve, reject) => {
        started.push(task.kind === 'draft' ? task.language! : task.kind);
        finish = () => resolve({});
        signal.onabort = reject;
      }),
    onDone: () => false,
    onEnded() {},
    onUpdate() {},
  });
  const draft = (language: string) => () => jobs.add({ kind: 'draft', recordings: [], language });
  const steps = [draft('all'), draft('one'), () => jobs.add({ kind: 'learn' }), () => finish(), () => finish()];
  for (const [i, step] of steps.entries()) {
    step();
    await until(() => started.length > i);
  }
  assert.deepEqual(started, ['all', 'one', 'learn', 'one', 'all']);
});

test('drafting never downloads a model, and a damaged preferences file is no obstacle', async () => {
  using space = workspace({ contact: ['en'] });
  await space.bring(space.put('story.wav', wav(1)));
  space.put('home/data/preferences.json', '{"projects": 7');
  const home = join(space.folder, 'home');
  let asked = 0;
  await using hub = await serveToBrowser(() => new Response(`${++asked}`));
  await using server = await startServer({
    project: space.project.folder,
    home,
    env: { VOICEKEEP_OFFLINE: '', HF_ENDPOINT: hub.address },
  });
  const [{ id }] = await server.call('GET', 'recordings');
  await server.call('POST', 'jobs', { kind: 'draft', language: 'en', recordings: [{ id, search: true }] });
  assert.match((await until(async () => (await server.jobs())[0]!.failure)).message, /VOICEKEEP_OFFLINE/);
  assert.equal(asked, 0);
  assert.match(readFileSync(join(home, 'data/preferences.json'), 'utf8'), /Blorp/);
});
