/** Spelling, the data check and the report in the window. */
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { runTrials } from '../../core/evaluation/trials.ts';
import { learn } from '../../core/learning/learn.ts';
import { writeTinyW2vBert } from '../engine/tiny-models.ts';
import { elanFile, newFolder } from '../formats/elan-files.ts';
import { quickRecipe as recipe, writeRecording } from '../learning/tone-language.ts';
import { workspace } from '../project/workspace.ts';
import { startServer } from './server.ts';
import { openWindow } from './window.ts';

test('a linguist settles the spelling, follows the data check into the editor, and saves a report', async () => {
  using space = workspace({ base: writeTinyW2vBert(join(newFolder(), 'base')), layer: 1 });
  const rows = writeRecording(join(space.folder, 'in'), 'story', { seed: 1, seconds: 150 });
  rows[9]![2] = 'k’o k’o ébo koké';
  space.put('in/story.eaf', elanFile([{ id: 'tx', speaker: '<b>Ann</b>'.replaceAll('<', '&lt;'), rows }]));
  await space.bring(join(space.folder, 'in'));
  await learn(space.project, { recipe });
  await using server = await startServer({ project: space.project.folder });
  await using app = await openWindow(`${server.address}#/learning/spelling`);
  const { page } = app;

  await app.button("Read all as '").click();
  await app.sees('No letter is typed in two ways.');
  assert.match(await page.getByLabel('Vowels').inputValue(), /^a .* o$/);
  await app.button('Use this alphabet').click();
  await app.sees('use this alphabet.');
  await app.isAccessible();
  await app.button('Add a table').click();
  await page.getByLabel('To', { exact: true }).fill('School');
  await page.getByRole('dialog').getByLabel('Rules').fill('k > qu\nnonsense');
  await app.button('Save').click();
  await app.sees(/line 2 is not a rule/);
  await page.getByRole('dialog').getByLabel('Rules').fill('k > qu');
  await page.getByLabel('Try it on').fill('Koké');
  await app.sees('Quoqué');
  await app.isAccessible();
  await app.button('Save').click();

  await app.link('Data check').click();
  await app.button('Check now').waitFor();
  const finding = page.getByRole('listitem').filter({ hasText: 'does not seem to be what is said' });
  await finding.getByText('Left out of learning').waitFor();
  await app.isAccessible();
  await finding.getByRole('link').click();
  await page.getByLabel('Also show in…').selectOption({ label: 'School' });
  await page.locator('.segment[aria-current]').getByText("qu'o qu'o ébo quoqué").waitFor();
  await app.isAccessible();

  await app.go('Learning');
  await runTrials(space.project, 'splits', { recipe });
  await app.link('Report').click();
  await app.sees(/On average .* give or take/);
  await page.getByRole('row', { name: /^Tones/ }).waitFor();
  await app.isAccessible();
  const out = newFolder();
  await app.button('Save as a file').click();
  await app.chooseFolder(out);
  await app.sees(`Saved in ${out}`);
  const saved = readFileSync(join(out, readdirSync(out)[0]!), 'utf8');
  assert.match(saved, /By ear alone.*Split 3/s);
  assert.doesNotMatch(saved, /<b>Ann/);
  assert.equal((await server.call('GET', 'log')).entries[0].kind, 'export');
});
