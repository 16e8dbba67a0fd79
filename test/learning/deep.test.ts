import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { evaluate } from '../../core/evaluation/evaluate.ts';
import { type DeepOptions, learnDeeply } from '../../core/learning/deep.ts';
import { learn } from '../../core/learning/learn.ts';
import { currentModel, loadModel } from '../../core/learning/models.ts';
import { writeTinyW2vBert } from '../engine/tiny-models.ts';
import { newFolder } from '../formats/elan-files.ts';
import { workspace } from '../project/workspace.ts';
import { quickRecipe, writeRecording } from './tone-language.ts';

const shared = newFolder();
const base = writeTinyW2vBert(join(shared, 'base'));
writeRecording(join(shared, 'in'), 'story', { seed: 1, seconds: 260 });
writeRecording(join(shared, 'dev'), 'dev', { seed: 100, seconds: 20 });

async function learnedWith(head: typeof quickRecipe.head) {
  const space = workspace({ base, layer: 1 });
  await space.bring(join(shared, 'in'));
  await learn(space.project, { recipe: { ...quickRecipe, head, epochs: 6 } });
  const deepen = (options: DeepOptions = {}) =>
    learnDeeply(space.project, { least: 60, recipe: { ...quickRecipe, epochs: 4 }, ...options });
  const error = async () => (await evaluate(space.project, join(shared, 'dev'), { onFailure: assert.fail })).cer;
  return { ...space, deepen, error };
}

test('a deep model that scores better is used, and a stopped run goes on', async () => {
  using space = await learnedWith({ ...quickRecipe.head, width: 8, hidden: 8, blocks: 1 });
  const before = await space.error();
  const stopping = new AbortController();
  const onProgress: DeepOptions['onProgress'] = ({ task, done }) =>
    task === 'Learning' && done > 0.7 && stopping.abort();
  await assert.rejects(space.deepen({ signal: stopping.signal, onProgress }), { name: 'AbortError' });
  const notices: string[] = [];
  const { model } = await space.deepen({ onNotice: (line) => notices.push(line) });
  assert.match(notices.join(), /Going on from where learning stopped/);
  assert.equal(currentModel(space.project.vault)!.version, model.version, JSON.stringify(model.comparison));
  const after = await space.error();
  assert.ok(after < before / 1.5, `from ${before} to ${after}`);
  const changes = [...loadModel(space.project.vault, model).deep!.parameters].filter(([name]) =>
    name.endsWith('.left'),
  );
  assert.ok(changes.length >= 8 && changes.every(([, { data }]) => data.some(Boolean)));
  assert.equal((await space.deepen()).isNew, false);
});

test('it ends when its time is up, is not used unless it is better, and needs enough text', async () => {
  using space = await learnedWith(quickRecipe.head);
  await assert.rejects(
    space.deepen({ least: undefined }),
    /helps from 30 min of checked speech, and the project has 4 min/,
  );
  const { model } = await space.deepen({ hours: 1 / 3600, recipe: { ...quickRecipe, epochs: 1e6, rate: 0 } });
  assert.deepEqual([model.version, model.comparison?.worse, currentModel(space.project.vault)!.version], [2, true, 1]);
});
