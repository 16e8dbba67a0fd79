import assert from 'node:assert/strict';
import { test } from 'node:test';
import wavefile from 'wavefile';
import { openAudio } from '../../core/audio/decode.ts';
import { assertChirp, chirp } from './chirp.ts';
import { hear, sourceOf } from './hear.ts';

const rate = 8000;
// Rounded, because wavefile converts with parseInt, which reads 5e-12 as 5.
const sound = Array.from({ length: 2 * rate }, (_, i) => Math.round(chirp(i / rate) * 1024) / 1024);
const silence = sound.map(() => 0);

function wav(channels: number[][], bits = '32f') {
  const file = new wavefile.WaveFile();
  file.fromScratch(channels.length, rate, '32f', channels);
  if (bits === 'alaw') file.toALaw();
  else if (bits === 'ulaw') file.toMuLaw();
  else if (bits !== '32f') file.toBitDepth(bits);
  return Buffer.from(file.toBuffer());
}

function assertSound(samples: Float32Array, tolerance = 1e-4) {
  assert.equal(samples.length, sound.length);
  assert.equal(
    samples.findIndex((sample, i) => !(Math.abs(sample - sound[i]!) < tolerance)),
    -1,
  );
}

for (const bits of ['8', '16', '24', '32', '32f', '64', 'alaw', 'ulaw']) {
  test(`reads WAV samples of type ${bits}`, async () => {
    assertSound((await hear(wav([sound], bits))).samples, /^8|law/.test(bits) ? 0.02 : 1e-4);
  });
}

test('keeps the level of speech that is on one channel of two, or of eight', async () => {
  assertSound((await hear(wav([silence, sound], '16'))).samples);
  assertSound((await hear(wav([...Array(7).fill(silence), sound], '24'))).samples);
});

test('does not cancel channels in opposite phase', async () => {
  assertSound((await hear(wav([sound, sound.map((sample) => -sample)]))).samples);
});

test('keeps two speakers who each have a channel', async () => {
  const first = sound.map((sample, i) => (i < rate ? sample : 0));
  const second = sound.map((sample, i) => (i < rate ? 0 : sample));
  const heard = await hear(wav([first, second]));
  assertChirp(heard, 0.5);
  assertChirp(heard, 1.5);
});

test('turns samples that are not numbers into silence, and spares the other channel', async () => {
  const bytes = wav([sound, sound]);
  for (const [i, value] of [NaN, Infinity, -Infinity].entries()) bytes.writeFloatLE(value, 44 + 8 * (100 + i));
  const { samples } = await hear(bytes);
  assert.ok(samples.every(Number.isFinite));
  assert.ok(Math.abs(samples[100]! - sound[100]! / 2) < 1e-4);
});

test('reads all of a take whose recorder died before writing its length', async () => {
  for (const size of [0, 2000, 0xffffffff]) {
    const bytes = wav([sound], '16');
    bytes.writeUInt32LE(size, 40);
    assertSound((await hear(bytes)).samples);
  }
});

test('does not play the chunks after the sound', async () => {
  assertSound((await hear(Buffer.concat([wav([sound], '16'), Buffer.from('LIST\x04\0\0\0INFO')]))).samples);
});

test('reads a phone recording that has sizes but no format, and says what it assumed', async () => {
  const bytes = wav([sound], '16').fill(0, 8, 40);
  const { samples, sampleRate, notices } = await hear(bytes);
  assertSound(samples);
  assert.equal(sampleRate, 16000);
  assert.match(notices.join('\n'), /^take one: its header was never finished.*16 kHz.*$/);
});

test('refuses a file with no samples, an absurd rate or no channels', async () => {
  const changed = (offset: number, length: number) => hear(wav([sound], '16').fill(0, offset, offset + length));
  await assert.rejects(hear(wav([[]])), /take one: it holds no sound/);
  await assert.rejects(changed(24, 4), /take one: its sample rate is 0 Hz/);
  await assert.rejects(changed(22, 2), /take one: it has 0 channels/);
});

test('reads only the start of a 3-hour file to give its first second', async () => {
  const header = wav([[]], '16').subarray(0, 44);
  let bytesRead = 0;
  const audio = await openAudio({
    ...sourceOf(header),
    size: 44 + 3 * 3600 * rate * 2,
    read(offset, length) {
      bytesRead += length;
      return Buffer.concat([header.subarray(offset)], length);
    },
  });
  for await (const _ of audio.blocks()) break;
  assert.equal(audio.duration, 3 * 3600);
  assert.ok(bytesRead < 1e6);
});
