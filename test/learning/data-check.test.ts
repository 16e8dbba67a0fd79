import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { findings } from '../../core/data-check/findings.ts';
import { learn } from '../../core/learning/learn.ts';
import { listRecordings } from '../../core/project/recordings.ts';
import { appendRevisions } from '../../core/project/segments.ts';
import { changeSpelling } from '../../core/spelling/stored.ts';
import { voiceDetector } from '../../native-models/voice/silero.ts';
import { countSound, soundFaults } from '../../native-models/voice/sound-faults.ts';
import { joined, samplesOf, silence, speechFile } from '../engine/speech.ts';
import { writeTinyW2vBert } from '../engine/tiny-models.ts';
import { elanFile, newFolder, type Row } from '../formats/elan-files.ts';
import { wav, workspace } from '../project/workspace.ts';
import { quickRecipe as recipe, writeRecording } from './tone-language.ts';

test('a text that is not what was said is flagged and left out, until a person has reviewed it', async () => {
  using space = workspace({ base: writeTinyW2vBert(join(newFolder(), 'base')), layer: 1 });
  const rows = writeRecording(join(space.folder, 'in'), 'story', { seed: 1, seconds: 150 });
  const wrong = "k'o k'o ébo koké";
  rows[9]![2] = wrong;
  space.put('in/story.eaf', elanFile([{ id: 'tx', rows }]));
  await space.bring(join(space.folder, 'in'));
  assert.equal((await learn(space.project, { recipe })).model.leftOut, 1);
  const found = () => findings(space.project).findings.filter(({ faults }) => faults.includes('mismatch'));
  assert.deepEqual(
    found().map(({ text, leftOut }) => [text, leftOut]),
    [[wrong, true]],
  );

  appendRevisions(
    space.project,
    listRecordings(space.project.vault)[0]!.id,
    [{ ...space.segments().find(({ text }) => text === wrong)!, reviewed: true }],
    'Ann',
  );
  assert.deepEqual(found(), []);
  assert.equal((await learn(space.project, { recipe })).model.leftOut, 0);
});

test('flags a text without its tones, and a tone that the alphabet lacks', async () => {
  using space = workspace();
  const texts = [...Array(8).fill('xa53 xo44 ka53'), 'xa xo ka xa xo', 'xa53 xo21', 'xa'];
  space.put('story.wav', wav());
  await space.bring(
    space.put(
      'story.eaf',
      elanFile([{ id: 'tx', rows: texts.map((text, i): Row => [1000 * i, 1000 * i + 900, text]) }]),
    ),
  );
  changeSpelling(space.project, { alphabet: { vowels: ['a', 'o'], consonants: ['k', 'x'], tones: ['53', '44'] } });
  assert.deepEqual(
    findings(space.project).findings.map(({ text, faults }) => [text, ...faults]),
    [
      ['xa xo ka xa xo', 'noTones'],
      ['xa53 xo21', 'strangeTone'],
    ],
  );
});

test('tells speech from clipping, silence and humming', async () => {
  const speech = await samplesOf(speechFile('river'));
  const hum = silence(3).map((_, i) => 0.3 * Math.sin(i / 16) + 0.08 * Math.sin(i / 8));
  const clipped = speech.map((sample) => Math.max(-1, Math.min(1, 10 * sample)));
  const faults = await Array.fromAsync(
    [speech, clipped, joined(speech.subarray(0, 16000), silence(6)), hum],
    async (samples) => {
      await using detector = await voiceDetector();
      return soundFaults([countSound(samples, await detector.next(samples))]);
    },
  );
  assert.deepEqual(faults, [[], ['clipped'], ['silent'], ['humming']]);
});
