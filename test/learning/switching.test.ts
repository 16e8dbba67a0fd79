import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import fc from 'fast-check';
import { openSpeech } from '../../core/audio/speech.ts';
import { wavHeader } from '../../core/audio/wav-header.ts';
import { obtainModel } from '../../core/base-models/obtain.ts';
import { openFile } from '../../core/byte-source.ts';
import { erase } from '../../core/circles/restrict.ts';
import { evaluate } from '../../core/evaluation/evaluate.ts';
import { learn } from '../../core/learning/learn.ts';
import { currentModel, listModels, readModelFile } from '../../core/learning/models.ts';
import { setBinned } from '../../core/library/bin.ts';
import { listRecordings } from '../../core/project/recordings.ts';
import { communityTranscriber } from '../../core/transcription/community.ts';
import { type TranscribeOptions, transcribe } from '../../core/transcription/transcribe.ts';
import { unpackModel } from '../../native-models/community-model.ts';
import { stretchesOf } from '../../native-models/languages/stretches.ts';
import { speechFile } from '../engine/speech.ts';
import { writeTinyW2vBert } from '../engine/tiny-models.ts';
import { elanFile, newFolder, type Row } from '../formats/elan-files.ts';
import { workspace } from '../project/workspace.ts';
import { quickRecipe as recipe, writeRecording } from './tone-language.ts';

const contactModel = await obtainModel('openai/whisper-tiny', {});
const shared = newFolder();
process.env.VOICEKEEP_MODELS = join(shared, 'models');
const base = writeTinyW2vBert(join(shared, 'base'));

async function pcmOf(path: string): Promise<Buffer> {
  using source = openFile(path);
  const samples = (await Array.fromAsync((await openSpeech(source)).blocks, (block) => [...block])).flat();
  return Buffer.from(Int16Array.from(samples, (sample) => 30_000 * sample).buffer);
}
const wavOf = (...pieces: Buffer[]) => {
  const data = Buffer.concat(pieces);
  return Buffer.concat([wavHeader({ sampleRate: 16_000, channels: 1, bits: 16 }, data.length), data]);
};

test('stretches cover every frame in turn, and a moment of doubt makes none', () => {
  const runs = fc.array(fc.tuple(fc.integer({ min: 1, max: 80 }), fc.integer({ min: -2, max: 2 })), { minLength: 1 });
  const property = fc.property(runs, (all) => {
    const evidence = Float32Array.from(all.flatMap(([length, weight]) => Array(length).fill(weight)));
    const stretches = stretchesOf(evidence, 'ready');
    assert.deepEqual([...stretches.map(({ from }) => from), evidence.length], [0, ...stretches.map(({ to }) => to)]);
    for (const [i, { from, to, isOther }] of stretches.entries()) {
      assert.notEqual(isOther, stretches[i - 1]?.isOther);
      if (isOther) assert.ok(evidence.subarray(from, to).reduce((a, b) => a + b) >= 5);
    }
  });
  fc.assert(property, { seed: 1 });
  const evidence = new Float32Array(300).fill(-1).fill(2, 50, 55).fill(1, 150, 220);
  assert.deepEqual(
    stretchesOf(evidence, 'ready').map(({ from }) => from),
    [0, 150, 220],
  );
});

test('French amid the community language goes to Whisper, before any is marked and after', async () => {
  using space = workspace({ base, layer: 1, code: 'qaa', contact: ['en', 'fr'], contactModel });
  const { project } = space;
  writeRecording(join(space.folder, 'in'), 'story', { seed: 1, seconds: 200 });
  const rows = writeRecording(space.folder, 'own', { seed: 2, seconds: 4 });
  const [own, french] = [await pcmOf(join(space.folder, 'own.wav')), await pcmOf(speechFile('french'))];
  const [ownMs, frenchMs] = [own.length / 32, Math.floor(french.length / 32)];
  const mixed = space.put('dev/mixed.wav', wavOf(own, french));
  await space.bring(join(space.folder, 'in'));

  async function draft(options: TranscribeOptions, settings = {}) {
    const notices: string[] = [];
    const changed = { ...project, settings: { ...project.settings, ...settings } };
    await using transcriber = await communityTranscriber(changed, { onNotice: (line) => notices.push(line) });
    using source = openFile(mixed);
    const words = (await transcribe(transcriber, source, options)).segments.flatMap((segment) => segment.words);
    const said = (tag: string) => words.filter(({ language }) => language === tag);
    return {
      notices,
      words,
      said,
      text: (tag: string) =>
        said(tag)
          .map(({ text }) => text)
          .join(' '),
    };
  }
  const spans = [{ start: 0, end: (ownMs + frenchMs) / 1000, speaker: null }];
  async function switchesWithinASegment() {
    const { words, said, text } = await draft({ spans });
    assert.ok(text('qaa').startsWith(rows[0]![2]), text('qaa'));
    assert.match(text('fr'), /histoire|village/);
    // A tiny random base places a switch only roughly. bench/switching.ts measures that on real speech.
    assert.ok(Math.abs(said('fr')[0]!.start - ownMs / 1000) < 1.5);
    assert.deepEqual(
      words.map(({ start }) => start),
      words.map(({ start }) => start).sort((a, b) => a - b),
    );
  }

  await learn(project, { recipe });
  await switchesWithinASegment();
  assert.match((await draft({})).text('fr'), /histoire|village/);
  assert.equal((await draft({ spans: [{ ...spans[0]!, language: 'qaa' }] })).text('fr'), '', "a person's mark stands");
  assert.equal((await draft({ spans }, { contact: ['en'] })).text('en'), '', 'it is never translated');
  const without = await draft({ spans }, { contactModel: 'openai/whisper-small' });
  assert.deepEqual([without.text('fr'), without.notices.length], ['', 1], 'nothing is downloaded unasked');

  const marks = Array.from({ length: 8 }, (_, i): Row => [i * frenchMs, (i + 1) * frenchMs, 'du français']);
  space.put('fr/french.wav', wavOf(...marks.map(() => french)));
  await space.bring(space.put('fr/french.eaf', elanFile([{ id: 'tx', language: 'fra', rows: marks }])));
  await learn(project, { recipe: { ...recipe, epochs: 24 } });
  assert.ok(unpackModel('', readModelFile(project.vault, listModels(project.vault).at(-1)!).bytes).languageHead);
  await switchesWithinASegment();
  const tiers = [
    { id: 'tx', speaker: 'Ann', language: 'qaa', rows },
    { id: 'tx2', speaker: 'Ben', language: 'fr', rows: [[ownMs, ownMs + frenchMs, 'la rivière']] as Row[] },
  ];
  space.put('dev/mixed.eaf', elanFile(tiers));
  const { languages, languageAccuracy, segments } = await evaluate(project, join(space.folder, 'dev'), {
    onFailure: assert.fail,
  });
  assert.deepEqual(
    [languages.map(({ language }) => language), segments, languageAccuracy > 90],
    [['qaa', 'fr'], rows.length, true],
  );

  const { id } = listRecordings(project.vault).at(-1)!;
  setBinned(project.vault, id, true);
  await erase(space.access, project, id);
  assert.equal(currentModel(project.vault)?.version, 1, 'a model that learned from the French goes with it');
});
