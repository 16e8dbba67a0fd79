import assert from 'node:assert/strict';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { openFile } from '../../core/byte-source.ts';
import { erase } from '../../core/circles/restrict.ts';
import { changesSince } from '../../core/editing/transcript-view.ts';
import { evaluate } from '../../core/evaluation/evaluate.ts';
import { LearningCache } from '../../core/learning/cache.ts';
import { type LearnOptions, learn } from '../../core/learning/learn.ts';
import { currentModel, listModels, modelSegments, useVersion } from '../../core/learning/models.ts';
import { setBinned } from '../../core/library/bin.ts';
import type { Project } from '../../core/project/project.ts';
import { listRecordings } from '../../core/project/recordings.ts';
import { appendRevisions } from '../../core/project/segments.ts';
import { communityTranscriber } from '../../core/transcription/community.ts';
import { timeWords } from '../../core/transcription/time-words.ts';
import { transcribe } from '../../core/transcription/transcribe.ts';
import { writeTinyW2vBert } from '../engine/tiny-models.ts';
import { elanFile, newFolder, type Row } from '../formats/elan-files.ts';
import { workspace } from '../project/workspace.ts';
import { type RecordingSpec, quickRecipe as recipe, writeRecording } from './tone-language.ts';

const shared = newFolder();
process.env.VOICEKEEP_MODELS = join(shared, 'models');
const base = writeTinyW2vBert(join(shared, 'base'));
writeRecording(join(shared, 'dev'), 'dev', { seed: 100, seconds: 30 });

async function projectWith(spec: RecordingSpec) {
  const space = workspace({ base, layer: 1 });
  const add = async (more: RecordingSpec) => {
    const rows = writeRecording(join(space.folder, 'in'), `story ${more.seed}`, more);
    await space.bring(join(space.folder, 'in'));
    return rows;
  };
  const teach = async (options: LearnOptions = {}) => {
    const [notices, tasks]: [string[], string[]] = [[], []];
    const result = await learn(space.project, {
      onNotice: (line) => notices.push(line),
      onProgress: ({ task }) => tasks.push(task),
      ...options,
      recipe: { ...recipe, ...options.recipe },
    });
    return {
      ...result,
      notices: notices.join('\n'),
      count: (task: string) => tasks.filter((own) => own === task).length,
    };
  };
  return { ...space, rows: await add(spec), add, teach };
}

const errorOn = async (project: Project, folder?: string) =>
  (await evaluate(project, folder, { onFailure: assert.fail })).cer;
const devError = (project: Project) => errorOn(project, join(shared, 'dev'));

test('learns a language, scores it on sentences held back, and has nothing to do a second time', async () => {
  using space = await projectWith({ seed: 1, seconds: 130 });
  const { model } = await space.teach();
  assert.ok((await devError(space.project)) < 3);
  const held = modelSegments(space.project.vault, model.id).filter(({ heldBack }) => heldBack);
  assert.ok(held.length > 0 && held.length === model.heldBack?.segments && model.heldBack.cer < 10);
  assert.equal((await evaluate(space.project, undefined, { onFailure: assert.fail })).segments, held.length);
  const again = await space.teach();
  assert.deepEqual([again.isNew, again.model.version, again.count('Listening')], [false, 1, 0]);
});

test('the same seed gives the same model in any project, stopped on the way or not; another seed does not', async () => {
  using first = await projectWith({ seed: 1, seconds: 130 });
  using second = await projectWith({ seed: 1, seconds: 130 });
  const whole = await first.teach();
  const stop = new AbortController();
  const onProgress: LearnOptions['onProgress'] = ({ task, done }) => task === 'Learning' && done > 0.6 && stop.abort();
  await assert.rejects(second.teach({ signal: stop.signal, onProgress }));
  const resumed = await second.teach();
  assert.equal(resumed.model.sha256, whole.model.sha256);
  assert.ok(resumed.count('Learning') < 0.7 * whole.count('Learning'));
  assert.notEqual((await first.teach({ seed: 2 })).model.sha256, whole.model.sha256);
});

test('goes on from the last model in a fraction of the steps, but afresh for a new letter, and keeps every version', async () => {
  using space = await projectWith({ seed: 1, seconds: 200 });
  const teach = () => space.teach({ recipe: { epochs: 18 } });
  const first = await teach();
  const added = [
    ...(await space.add({ seed: 2, seconds: 20 })),
    ...(await space.add({ seed: 3, seconds: 1, words: ['az'] })),
  ];
  const second = await teach();
  assert.deepEqual([second.model.earlier?.version, second.count('Listening')], [1, added.length]);
  assert.ok(second.count('Learning') < first.count('Learning') / 3);
  assert.ok((await devError(space.project)) < 3);
  const ids = (model: typeof first.model, held: boolean) =>
    new Set(modelSegments(space.project.vault, model.id).flatMap(({ id, heldBack }) => (heldBack === held ? id : [])));
  assert.ok(ids(second.model, true).isDisjointFrom(ids(first.model, false)));

  const words = ['zaz', 'oz', 'bazo', 'aba'];
  await space.add({ seed: 4, seconds: 25, words });
  assert.equal((await teach()).model.earlier, null);
  writeRecording(join(space.folder, 'new'), 'new', { seed: 5, seconds: 20, words });
  const error = await errorOn(space.project, join(space.folder, 'new'));
  useVersion(space.project, 1);
  const firstError = await errorOn(space.project, join(space.folder, 'new'));
  assert.ok(error < firstError / 2, `${error} against ${firstError}`);
  assert.equal(listModels(space.project.vault).length, 3);
});

test('starts afresh when a segment it learned from has been removed', async () => {
  using space = await projectWith({ seed: 1, seconds: 140 });
  const { model } = await space.teach();
  const { id } = modelSegments(space.project.vault, model.id).find(({ heldBack }) => !heldBack)!;
  const removed = { ...space.segments().find((segment) => segment.id === id)!, deleted: true };
  appendRevisions(space.project, listRecordings(space.project.vault)[0]!.id, [removed]);
  const next = await space.teach();
  assert.deepEqual([next.model.version, next.model.earlier], [2, null]);
});

test('keeps the earlier model in use when the new one is worse on segments that neither learned from', async () => {
  using space = await projectWith({ seed: 1, seconds: 130 });
  await space.teach();
  // The wrong text for much new speech. Its few sentences are said too often to be held back.
  const rows = writeRecording(join(space.folder, 'wrong'), 'wrong', { seed: 2, seconds: 300, words: ['aba'] });
  const wrong = rows.map(([start, end, text]): Row => [start, end, text.replaceAll('aba', 'oko')]);
  await space.bring(space.put('wrong/wrong.eaf', elanFile([{ id: 'tx@Ann', rows: wrong }])));
  const { model } = await space.teach();
  assert.ok(
    model.comparison?.worse && model.comparison.cer > model.comparison.earlierCer,
    JSON.stringify(model.comparison),
  );
  assert.deepEqual([model.version, currentModel(space.project.vault)?.version], [2, 1]);
  assert.equal((await space.teach()).isNew, false);
});

test('times the words of checked text, offers other readings of doubtful ones, and retires a model with its source', async () => {
  using space = await projectWith({ seed: 1, seconds: 130 });
  await space.teach();
  const { vault } = space.project;
  const { id } = listRecordings(vault)[0]!;
  await timeWords(space.project, id, () => {});
  for (const { text, words, end } of changesSince(vault, id, 0).segments) {
    assert.equal(words.map((word) => word.text).join(' '), text);
    assert.ok(Math.abs(end - 0.2 - words.at(-1)!.end) < 0.21);
  }

  const rows = writeRecording(space.folder, 'odd', { seed: 3, seconds: 10, words: ['azo', 'zkz'] });
  await using transcriber = await communityTranscriber(space.project, { alternatives: true });
  using source = openFile(join(space.folder, 'odd.wav'));
  const spans = rows.map(([start, end]) => ({ start: start / 1000, end: end / 1000, speaker: null }));
  const words = (await transcribe(transcriber, source, { spans })).segments.flatMap((segment) => segment.words);
  assert.ok(words.some(({ alternatives }) => alternatives?.length));
  assert.ok(words.every(({ text, alternatives }) => !alternatives?.includes(text)));

  setBinned(vault, id, true);
  await erase(space.access, space.project, id);
  assert.deepEqual([listModels(vault), currentModel(vault), vault.list('models')], [[], undefined, []]);
});

test('learns from segments that are each over a minute long', async () => {
  using space = await projectWith({ seed: 1, seconds: 130, together: 35 });
  assert.ok(space.rows.every(([start, end]) => end - start > 60_000));
  await space.teach({ recipe: { epochs: 40 } });
  assert.ok((await devError(space.project)) < 5);
});

test('notices a run that collapses, and recovers', async () => {
  using space = await projectWith({ seed: 1, seconds: 130 });
  assert.match((await space.teach({ recipe: { rate: 1.5 } })).notices, /trying again with smaller steps/);
  assert.ok((await devError(space.project)) < 10);
});

test('keeps no model when nothing could be learned', async () => {
  using space = await projectWith({ seed: 1, seconds: 130 });
  await assert.rejects(space.teach({ recipe: { rate: 1e-7, epochs: 3 } }), /nothing could be learned/);
  assert.equal(space.count('models'), 0);
});

test('says how much more speech it needs, leaving out a segment too short for its text', async () => {
  using space = await projectWith({ seed: 1, seconds: 50 });
  await space.bring(
    space.put(
      'in/story 1.eaf',
      elanFile([
        {
          id: 'tx@Ann',
          speaker: 'Ann',
          rows: [
            [0, 45_000, 'aba'],
            [46_000, 46_100, 'aba oka koké'],
          ],
        },
      ]),
    ),
  );
  const notices: string[] = [];
  await assert.rejects(space.teach({ onNotice: (line) => notices.push(line) }), /has 45 s\. Transcribe 75 s more/);
  assert.match(notices.join(), /story 1: the segment at 46.0 s is too short for its text/);
});

test('does not fill the disk with its cache', async (t) => {
  using space = await projectWith({ seed: 1, seconds: 130 });
  t.mock.method(space.project.vault, 'spareBytes', () => -2.5e6);
  await assert.rejects(space.teach(), /project: the disk is too full to learn\. Free 3 MB/);
});

test('a deleted cache costs only time, and a damaged model is named', async () => {
  using space = await projectWith({ seed: 1, seconds: 130 });
  const { model } = await space.teach();
  rmSync(join(space.project.folder, 'open-vault', 'cache'), { recursive: true });
  assert.equal((await space.teach({ fresh: true })).model.sha256, model.sha256);
  const path = join(space.project.folder, 'open-vault', model.file);
  writeFileSync(path, readFileSync(path).fill(0, 9000, 9010));
  await assert.rejects(devError(space.project), /safetensors: this model is damaged/);
});

test('the cache drops what was used longest ago to fit under its cap', (t) => {
  t.mock.timers.enable({ apis: ['Date'] });
  using space = workspace();
  using cache = new LearningCache(space.project.vault);
  for (const key of ['a', 'b', 'c', 'a']) {
    t.mock.timers.tick(1);
    cache.markUsed([key]);
    cache.putPart(key, 0, new Uint8Array(1000));
    cache.finishSegment(key, [1]);
  }
  cache.tidy(2500);
  assert.deepEqual(
    ['a', 'b', 'c'].map((key) => cache.frames(key)),
    [[1], undefined, [1]],
  );
});
