import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import wavefile from 'wavefile';
import { newFolder } from '../formats/elan-files.ts';
import { workspace } from '../project/workspace.ts';
import { startServer, until } from './server.ts';
import { openWindow } from './window.ts';

/** A window ready to record, with a 440 Hz tone of this size at its microphone. */
async function studio(amplitude: number) {
  await using stack = new AsyncDisposableStack();
  const [tone, microphone] = [new wavefile.WaveFile(), join(newFolder(), 'tone.wav')];
  const sample = (_: unknown, i: number) => Math.round(32767 * amplitude * Math.sin((2 * Math.PI * 440 * i) / 48_000));
  tone.fromScratch(1, 48_000, '16', Array.from({ length: 30 * 48_000 }, sample));
  writeFileSync(microphone, tone.toBuffer());
  const { folder } = stack.use(workspace()).project;
  const server = stack.use(await startServer({ project: folder }));
  await server.call('PUT', 'speakers', { name: 'Speaker A' });
  const app = stack.use(await openWindow(`${server.address}#/record`, { microphone }));
  await app.page.evaluate(`{
    const get = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    navigator.mediaDevices.getUserMedia = async (wanted) => (window.stream = await get(wanted));
  }`);
  await app.button('Speaker A').click();
  const place = await app.button('Record').boundingBox();
  await app.button('Record').dblclick({ delay: 100 });
  assert.deepEqual(await app.button('Finish').boundingBox(), place);
  const held = stack.move();
  return { ...app, server, folder, [Symbol.asyncDispose]: () => held.disposeAsync() };
}

test('records what the microphone hears, unprocessed, with a pause, and plays it back', async () => {
  await using app = await studio(0.25);
  await app.sees('0:02');
  await app.isAccessible();
  const settings = await app.page.evaluate<Record<string, unknown>>('stream.getTracks()[0].getSettings()');
  assert.deepEqual(
    [settings.echoCancellation, settings.noiseSuppression, settings.autoGainControl],
    [false, false, false],
  );
  await app.page.evaluate("location.hash = '/projects'");
  await app.page.waitForURL(/#\/record$/);
  await app.button('Pause').dblclick();
  await app.sees('Nothing is being recorded');
  const paused = await app.page.getByRole('timer').innerText();
  await app.page.waitForTimeout(2500);
  assert.equal(await app.page.getByRole('timer').innerText(), paused);
  await app.page.keyboard.press('Space');
  await app.page.waitForTimeout(1000);
  const shown = Number((await app.page.getByRole('timer').innerText()).slice(2));
  await app.button('Finish').click();
  await app.button('Listen').click();
  await until(async () => (await app.sound()).currentTime > 0.3);
  await app.isAccessible();

  await app.button('Give it a title').click();
  await app.page.keyboard.type('The flood\n');
  await app.page.getByRole('dialog').waitFor({ state: 'detached' });
  const [{ id, title, speakers, duration }] = await app.server.call('GET', 'recordings');
  assert.deepEqual([title, speakers], ['The flood', ['Speaker A']]);
  assert.ok(duration > shown && duration < shown + 2.4, `${duration} s for ${shown} s`);
  const file = new wavefile.WaveFile(
    new Uint8Array(await (await app.server.request('GET', `recordings/${id}/original`)).arrayBuffer()),
  );
  const peak = (file.getSamples(true) as Float64Array).reduce((most, sample) => Math.max(most, sample)) / 2 ** 23;
  assert.ok(file.bitDepth === '24' && Math.abs(peak - 0.25) < 0.01, `peak ${peak}`);
});

test('warns of clipping, and loses at most a second when the app is killed', async () => {
  await using app = await studio(1);
  await app.sees('Too loud');
  await app.sees('0:04');
  await app.server.kill();
  await app.sees('The sound is not reaching the disk');
  await using again = await startServer({ project: app.folder });
  await app.page.goto('about:blank');
  await app.page.goto(again.address);
  await app.sees('A recording was cut off');
  assert.ok((await again.call('GET', 'recordings'))[0].duration >= 3);
});

test('warns of silence and of a lost microphone, and goes on in the same take', async () => {
  await using app = await studio(0);
  await app.sees('Nothing can be heard');
  await app.page.evaluate(`stream.getTracks()[0].dispatchEvent(new Event('ended'))`);
  await app.sees('The microphone stopped');
  await app.button('Go on').click();
  await app.sees('0:07');
  await app.button('Finish').click();
  await app.sees('Your recording is kept');
  const recordings = await app.server.call('GET', 'recordings');
  assert.ok(recordings.length === 1 && recordings[0].duration >= 7);
});

test('keeps the take when the window alone is closed', async () => {
  await using app = await studio(0.25);
  await app.sees('0:02');
  await app.page.close();
  assert.ok((await until(async () => (await app.server.call('GET', 'recordings'))[0])).duration >= 1);
});
