import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { openSpeech } from '../../core/audio/speech.ts';
import { wavHeader } from '../../core/audio/wav-header.ts';
import { obtainModel } from '../../core/base-models/obtain.ts';
import { openFile } from '../../core/byte-source.ts';
import { erase } from '../../core/circles/restrict.ts';
import { applyEdit } from '../../core/editing/edits.ts';
import { evaluate } from '../../core/evaluation/evaluate.ts';
import { recordConsent } from '../../core/guardianship/consent.ts';
import { isTrusted } from '../../core/learning/gaps.ts';
import { learn } from '../../core/learning/learn.ts';
import { currentModel, listModels, loadModel } from '../../core/learning/models.ts';
import { setBinned } from '../../core/library/bin.ts';
import { setDetails } from '../../core/library/details.ts';
import { listRecordings } from '../../core/project/recordings.ts';
import { appendRevisions } from '../../core/project/segments.ts';
import { communityTranscriber } from '../../core/transcription/community.ts';
import { draftRecordings } from '../../core/transcription/draft-recordings.ts';
import { rejoined } from '../../core/transcription/rejoin.ts';
import { type TranscribeOptions, transcribe } from '../../core/transcription/transcribe.ts';
import { Wariness } from '../../core/transcription/wariness.ts';
import { stretchesOf } from '../../native-models/languages/stretches.ts';
import { whisperKnows } from '../../native-models/whisper/known-languages.ts';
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

test('stretches cover every frame in turn, and a moment of doubt makes none', async () => {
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
  await fc.assert(property, { seed: 1 });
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
  assert.ok(loadModel(project.vault, listModels(project.vault).at(-1)!).languageHead);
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

test('the list of languages that Whisper knows is its own', () => {
  const { lang_to_id } = JSON.parse(readFileSync(join(contactModel, 'generation_config.json'), 'utf8'));
  const own = Object.keys(lang_to_id).map((token) => token.slice(2, -2));
  assert.deepEqual(
    [own.every(whisperKnows), ['fra', 'nb', 'bi', 'tpi', 'rop'].map(whisperKnows)],
    [true, [true, true, false, false, false]],
  );
});

test('a contact language that Whisper does not know is learned, and a redraft keeps only a person’s choice', async () => {
  using space = workspace({ base, layer: 1, code: 'qaa', contact: ['qab'], contactModel: 'openai/whisper-small' });
  const { project } = space;
  const other = { words: ['zaz', 'ozo', 'zok', 'zéza'], speakers: ['Ann'] };
  writeRecording(join(space.folder, 'in'), 'story', { seed: 1, seconds: 130 });
  const rows = writeRecording(join(space.folder, 'in'), 'other', { seed: 2, seconds: 60, ...other });
  space.put('in/other.eaf', elanFile([{ id: 'tx', language: 'qab', rows }]));
  await space.bring(join(space.folder, 'in'));
  await learn(project, { recipe });

  const [own] = writeRecording(space.folder, 'own', { seed: 3, seconds: 1 });
  const [theirs] = writeRecording(space.folder, 'theirs', { seed: 4, seconds: 1, ...other });
  space.put(
    'new/mixed.wav',
    wavOf(await pcmOf(join(space.folder, 'own.wav')), await pcmOf(join(space.folder, 'theirs.wav'))),
  );
  const end = own![1] + theirs![1];
  await space.bring(space.put('new/mixed.eaf', elanFile([{ id: 'tx', rows: [[own![1], end, '']] }])));
  {
    await using transcriber = await communityTranscriber(project, { onNotice: assert.fail });
    using source = openFile(join(space.folder, 'new/mixed.wav'));
    const [{ words }] = (
      await transcribe(transcriber, source, { spans: [{ start: 0, end: end / 1000, speaker: null }] })
    ).segments;
    const said = (tag: string) => words.flatMap(({ text, language }) => (language === tag ? text : [])).join(' ');
    assert.deepEqual([said('qaa'), said('qab')], [own![2], theirs![2]]);
  }

  const { id } = listRecordings(project.vault).at(-1)!;
  async function redrafted() {
    const task = { recordings: [{ id, search: false }] };
    await draftRecordings(task, { project, access: space.access, onChanged() {} });
    return space.segments().at(-1)!;
  }
  const draft = await redrafted();
  assert.deepEqual([draft.language, draft.text], ['qab', theirs![2]]);
  appendRevisions(project, id, [{ ...draft, language: 'qaa' }], 'Voicekeep (0)');
  assert.equal((await redrafted()).language, 'qab');
  applyEdit(project, id, { id: randomUUID(), changes: [{ id: draft.id, language: 'qaa' }] }, 'Kay');
  assert.equal((await redrafted()).language, 'qaa');
});

test('only the contact language in gaps is labelled, with no text kept, and only with everyone’s consent', async () => {
  using space = workspace({ base, layer: 1, code: 'qaa', contact: ['en'], contactModel });
  const { project } = space;
  const rows = writeRecording(space.folder, 'own', { seed: 1, seconds: 200 });
  const [french, english] = [await pcmOf(speechFile('french')), await pcmOf(speechFile('river'))];
  const [story, pause] = [await pcmOf(speechFile('story')), Buffer.alloc(32_000)];
  const asked = Array.from({ length: 4 }, () => [english, pause, story, pause]).flat();
  space.put('in/story.wav', wavOf(await pcmOf(join(space.folder, 'own.wav')), pause, french, pause, ...asked));
  await space.bring(space.put('in/story.eaf', elanFile([{ id: 'tx', speaker: 'Ann', rows: rows.slice(8) }])));
  const { gaps } = (await learn(project, { recipe })).model;
  const askedSeconds = (4 * (english.length + story.length)) / 32_000;
  assert.ok(
    gaps!.seconds > 0.7 * askedSeconds && gaps!.seconds < askedSeconds + 3,
    `${gaps!.seconds} of ${askedSeconds}`,
  );
  assert.equal(space.segments().length, rows.length - 8);
  assert.ok(loadModel(project.vault, currentModel(project.vault)!).languageHead);

  setDetails(project.vault, listRecordings(project.vault)[0]!.id, { speakers: ['Ann', 'Ben'] });
  const { retired } = recordConsent(space.access, { speaker: 'Ben', uses: { learning: false }, form: 'spoken' });
  assert.deepEqual(retired, [1]);
  assert.equal((await learn(project, { recipe: { ...recipe, epochs: 6 }, fresh: true })).model.gaps, undefined);
});

test('a machine label is dropped if it is doubtful, repetitive or very short', () => {
  const trusted = (text: string, confidence: number, end = 3) =>
    isTrusted({
      start: 0,
      end,
      words: text.split(' ').map((own) => ({ start: 0, end, text: own, confidence, language: 'fr' })),
    });
  assert.deepEqual(
    [
      trusted('il pleut fort', 0.8),
      trusted('il pleut fort', 0.4),
      trusted('Oui, oui, non, oui, non.', 0.9),
      trusted('il pleut', 0.9, 0.5),
    ],
    [true, false, false, false],
  );
});

test('a short piece amid another language goes with it, and any other is judged apart', () => {
  const after = (...pieces: number[]) => {
    let at = 0;
    const parts = pieces.map((seconds) => {
      at += 16_000 * Math.abs(seconds);
      return { from: at - 16_000 * Math.abs(seconds), to: at, isOther: seconds < 0 };
    });
    return rejoined(parts).map(({ from, to, isOther }) => ((isOther ? -1 : 1) * (to - from)) / 16_000);
  };
  assert.deepEqual(after(2, 1, -1, -2, 1, -3, -3, 2, -2, 1), [3, -1, -6, -3, 2, -2, 1]);
});

test('two refusals raise the bar, and a confirmation lowers it for a while', () => {
  const wariness = new Wariness();
  const bars = [0.9, 0.2, 0.1, 0.3].map((strength, time) => {
    wariness.refused(time, strength);
    return wariness.bar;
  });
  assert.deepEqual(bars, [0, 0.2, 0.2, 0.3]);
  wariness.confirmed(10);
  for (const time of [20, 30]) wariness.refused(time, 0.5);
  assert.deepEqual([wariness.bar, wariness.isUrgent(100), wariness.isUrgent(200)], [0, false, true]);
});
