import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { openAudio } from '../../core/audio/decode.ts';
import { Problem } from '../../core/problem.ts';
import { assertChirp } from './chirp.ts';
import { fixture, hear, sourceOf } from './hear.ts';

const refusals: [string, Uint8Array, RegExp][] = [
  ['an empty file', new Uint8Array(), /the file is empty/],
  ['text', Buffer.from('Once upon a time. '.repeat(99)), /not a kind of audio/],
  ['a film with no sound', fixture('picture-only.mp4'), /no sound track/],
  ['a codec it lacks', fixture('ac3.mp4'), /stored as AC3/],
  ['an M4A cut off before its index', fixture('aac-16k.m4a').subarray(0, 3000), /index is missing/],
  ['a WAV cut off in its header', fixture('rf64-bwf.wav').subarray(0, 30), /header is damaged or cut short/],
  ['an Ogg file cut off after its headers', fixture('chirp.opus').subarray(0, 200), /cut short before any sound/],
];
for (const [what, bytes, cause] of refusals) {
  test(`refuses ${what} in one line that names the file`, async () => {
    await assert.rejects(openAudio(sourceOf(bytes)), {
      name: 'Problem',
      message: new RegExp(`^take one: .*${cause.source}.*$`),
    });
  });
}

for (const name of 'lame.mp3 aac.m4a fragments.mp4 chirp.flac vorbis.ogg chirp.opus opus.webm chirp.aiff rf64-bwf.wav'.split(
  ' ',
)) {
  test(`gives what is left of a truncated ${name}, with one notice`, async () => {
    const bytes = fixture(name);
    const heard = await hear(bytes.subarray(0, Math.floor(bytes.length * 0.87)));
    assertChirp(heard, 0.3);
    assert.ok(heard.seconds > 0.9 && heard.seconds < 2, `${heard.seconds} s`);
    assert.match(heard.notices.join('\n'), /^take one: the file is cut short.*$/);
  });
}

// Where in each file the sound is halfway through, and the lead-in that the file does not declare.
const middles: [string, number, number][] = [
  ['lame.mp3', 0.5, 0],
  ['bare.mp3', 0.5, 1105 / 16000],
  ['aac.m4a', 0.6, 0],
  ['chirp.flac', 0.5, 0],
  ['vorbis.ogg', 0.8, 0],
  ['chirp.opus', 0.5, 0],
  ['opus.webm', 0.5, 0],
];
for (const [name, middle, lead] of middles) {
  test(`keeps later times after a damaged stretch of ${name}, with one notice`, async () => {
    const bytes = fixture(name);
    const at = Math.floor(bytes.length * middle);
    const heard = await hear(bytes.fill(0, at, at + 300));
    assertChirp(heard, 0.2 + lead, 0.2);
    assertChirp(heard, 1.8 + lead, 1.8);
    assert.match(heard.notices.join('\n'), /^take one: part of its sound is damaged.*$/);
  });
}

test('keeps later times when bytes are missing from the middle of an MP3', async () => {
  const bytes = fixture('lame.mp3');
  assertChirp(await hear(Buffer.concat([bytes.subarray(0, 2000), bytes.subarray(2777)])), 1.8);
});

test('says so when the sample rate changes partway', async () => {
  await assert.rejects(
    hear(Buffer.concat([fixture('lame.mp3'), fixture('bare.mp3')])),
    /take one: its sample rate changes/,
  );
});

test('blames the disk, not the file, when a read fails', async () => {
  const read = () => {
    throw Object.assign(new Error('i/o error'), { code: 'EIO', syscall: 'read' });
  };
  await assert.rejects(openAudio({ ...sourceOf(fixture('aac.m4a')), read }), /take one: the disk could not be read/);
});

test('answers any corruption with finite samples or a Problem', async () => {
  const names = readdirSync(new URL('../fixtures/audio', import.meta.url)).filter((name) => name !== 'make.sh');
  const changes = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 12 });
  const survives = fc.property(fc.constantFrom(...names.sort()), changes, fc.nat(20000), async (name, edits, size) => {
    const bytes = fixture(name);
    for (const [at, value] of edits) bytes[at % bytes.length] = value;
    try {
      const audio = await openAudio(sourceOf(bytes.subarray(0, size)));
      let seconds = 0;
      for await (const block of audio.blocks()) {
        assert.ok(block.every(Number.isFinite));
        if (++seconds > 5) break;
      }
    } catch (error) {
      assert.ok(error instanceof Problem, error as Error);
      assert.match(error.message, /^take one: .+$/);
    }
  });
  await fc.assert(survives, { seed: 1, numRuns: 200 });
});

test('prints nothing while it reads damaged files', () => {
  const script = `
    import { fixture, hear } from ${JSON.stringify(import.meta.resolve('./hear.ts'))};
    process.stderr.write = process.stdout.write.bind(process.stdout);
    for (const name of ${JSON.stringify(middles.map(([name]) => name))}) await hear(fixture(name).fill(0xa5, 3800, 4100));`;
  assert.equal(execFileSync(process.execPath, ['--input-type=module', '-e', script], { encoding: 'utf8' }), '');
});
