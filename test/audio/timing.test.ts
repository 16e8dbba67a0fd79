import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Timeline } from '../../core/audio/timeline.ts';
import { assertChirp } from './chirp.ts';
import { fixture, hear } from './hear.ts';

for (const name of ['late.mp4', 'late.webm']) {
  test(`starts ${name} with silence, as its sound starts after its picture`, async () => {
    const heard = await hear(fixture(name));
    assert.ok(heard.samples.subarray(0, 0.4 * heard.sampleRate).every((sample) => sample === 0));
    // ffmpeg wrote this WebM's times early by Opus's pre-skip, and plays it so too.
    const start = name === 'late.webm' ? 0.4935 : 0.5;
    assertChirp(heard, start + 0.1, 0.1);
    assertChirp(heard, start + 1.8, 1.8);
  });
}

test('leaves out what an edit list trims from the start', async () => {
  const heard = await hear(fixture('trimmed.m4a'));
  assertChirp(heard, 0, 0.7);
  assert.equal(heard.seconds, 1.3);
});

test('follows an edit list that cuts out the middle', async () => {
  // late.mp4's sound has a list of two edits, the last in the file. Durations are in ms and media times in samples.
  const bytes = fixture('late.mp4');
  const entries = bytes.lastIndexOf('elst') + 12;
  for (const [i, value] of [500, 0, 1 << 16, 600, 1.2 * 16000, 1 << 16].entries())
    bytes.writeInt32BE(value, entries + 4 * i);
  const heard = await hear(bytes);
  const lead = 1024 / 16000;
  assertChirp(heard, 0.3, 0.3 - lead);
  assertChirp(heard, 0.5, 1.2 - lead);
  assert.equal(heard.seconds, 1.1);
});

test('keeps later times when packets are missing', async () => {
  const heard = await hear(fixture('gap.webm'));
  assertChirp(heard, 0.5);
  assert.equal(heard.samples[heard.sampleRate], 0);
  assertChirp(heard, 1.5);
  assert.equal(heard.notices.length, 1);
});

test('reads every part of files joined end to end', async () => {
  for (const name of ['chirp.opus', 'vorbis.ogg']) {
    const heard = await hear(Buffer.concat([fixture(name), fixture(name)]));
    assertChirp(heard, 3.8, 1.8);
    assert.equal(heard.seconds, 4);
  }
  const { seconds, notices } = await hear(Buffer.concat([fixture('lame.mp3'), fixture('lame.mp3')]));
  assert.ok(seconds > 4);
  assert.deepEqual(notices, []);
});

/** The lengths that come out for pieces of 20 ms at 1 kHz, with silences as negative numbers. */
function place(starts: number[]): number[] {
  const timeline = new Timeline(1000, () => {});
  const piece = { channels: [new Float32Array(20)], length: 20, sampleRate: 1000, cutoff: undefined };
  const stretches = [...starts.flatMap((start) => [...timeline.add({ ...piece, start })]), ...timeline.finish()];
  return stretches.map((stretch) => (typeof stretch === 'number' ? -stretch : stretch[0]!.length));
}

test('does not chop sound whose packets were stamped by a jittery clock', () => {
  const starts = Array.from({ length: 100 }, (_, i) => i * 0.02 + [0, 0.015, -0.012][i % 3]!);
  assert.deepEqual(place(starts), Array(100).fill(20));
});

test('carries on when a clock is reset or leaps by days', () => {
  assert.deepEqual(place([1e6, 1e6 + 0.02]), [20, 20]);
  const twoSeconds = Array.from({ length: 100 }, (_, i) => i * 0.02);
  assert.deepEqual(place([...twoSeconds, ...twoSeconds]), Array(200).fill(20));
});
