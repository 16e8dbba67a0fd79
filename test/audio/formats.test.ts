import assert from 'node:assert/strict';
import { test } from 'node:test';
import { audioExtensions, mimeType, openAudio } from '../../core/audio/decode.ts';
import { assertChirp } from './chirp.ts';
import { fixture, hear, sourceOf } from './hear.ts';

const rates = {
  'lame.mp3': 44100,
  'aac.m4a': 44100,
  'aac-16k.m4a': 16000,
  'fragments.mp4': 16000,
  'alac.m4a': 4000,
  'chirp.flac': 8000,
  'flac.oga': 4000,
  'vorbis.ogg': 22050,
  'chirp.opus': 16000,
  'opus.webm': 16000,
  'vorbis.webm': 44100,
  'pcm.mov': 3000,
  'chirp.aiff': 3000,
  'ulaw.aifc': 3000,
  'rf64-bwf.wav': 3000,
};
for (const [name, sampleRate] of Object.entries(rates)) {
  test(`reads ${name} by its content, on time at both ends`, async () => {
    const heard = await hear(fixture(name));
    // ffmpeg leaves Vorbis's lead-in of 128 samples in a WebM file's times.
    const lead = name === 'vorbis.webm' ? 0.003 : 0;
    assert.equal(heard.sampleRate, sampleRate);
    assertChirp(heard, 0.05 + lead, 0.05);
    assertChirp(heard, 1.8 + lead, 1.8);
    const padding = /webm|fragments/.test(name) ? 0.07 : 0.001;
    assert.ok(Math.abs(heard.seconds - 2) < padding, `${heard.seconds} s`);
    assert.ok(Math.abs(heard.duration - 2) < 0.1, `${heard.duration} s`);
    assert.deepEqual(heard.notices, []);
  });
}

// Seconds at which ffmpeg plays the chirp's start.
const leads = { 'bare.mp3': 1105 / 16000, 'adts.aac': 1024 / 16000, 'he.aac': 5058 / 32000, 'he-v2.aac': 7106 / 32000 };
for (const [name, lead] of Object.entries(leads)) {
  test(`keeps the encoder's lead-in in ${name}, which does not say how long that is`, async () => {
    const heard = await hear(fixture(name));
    assertChirp(heard, 0.3 + lead, 0.3);
    assertChirp(heard, 1.8 + lead, 1.8);
    assert.ok(Math.abs(heard.duration - heard.seconds) < 0.001);
    assert.deepEqual(heard.notices, []);
  });
}

test('gives Opus at 48 kHz unless it can decode straight to the preferred rate', async () => {
  const audio = await openAudio(sourceOf(fixture('chirp.opus')), { preferredRate: 22050 });
  assert.equal(audio.sampleRate, 48000);
});

test('gives the same blocks, of a second or less, to readers that overlap or come after one that stopped', async () => {
  for (const name of ['aac.m4a', 'chirp.opus', 'lame.mp3', 'chirp.flac', 'vorbis.webm']) {
    const audio = await openAudio(sourceOf(fixture(name)));
    for await (const _ of audio.blocks()) break;
    const [first, second] = await Promise.all([Array.fromAsync(audio.blocks()), Array.fromAsync(audio.blocks())]);
    assert.deepEqual(first, second, name);
    assert.ok(first.every((block) => block.length > 0 && block.length <= audio.sampleRate));
  }
});

test('names media types as ELAN does', () => {
  assert.deepEqual(['a b.WAV', 'a.mp3', 'a.mp4', 'a.eaf'].map(mimeType), [
    'audio/x-wav',
    'audio/*',
    'video/mp4',
    'unknown',
  ]);
  assert.ok(audioExtensions.has('.opus') && !audioExtensions.has('.eaf'));
});
