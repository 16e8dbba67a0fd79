/** The whole loop in the window, with the real engine and its default settings on a tiny base. */
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { score } from '../../core/evaluation/score.ts';
import { learn } from '../../core/learning/learn.ts';
import { listRecordings } from '../../core/project/recordings.ts';
import { readSegments } from '../../core/project/segments.ts';
import { writeTinyW2vBert } from '../engine/tiny-models.ts';
import { elanFile, newFolder } from '../formats/elan-files.ts';
import { quickRecipe as recipe, writeRecording } from '../learning/tone-language.ts';
import { workspace } from '../project/workspace.ts';
import { startServer, until } from './server.ts';
import { openWindow } from './window.ts';

test('import, learn, draft, correct, learn again, and the drafts are better', async () => {
  using space = workspace({ base: writeTinyW2vBert(join(newFolder(), 'base')), layer: 1 });
  const folder = join(space.folder, 'in');
  writeRecording(folder, 'known', { seed: 1, seconds: 122 });
  // The new story has a letter that the known one lacks. Pure tones are not a voice, so its segments are given.
  const truth = writeRecording(folder, 'new', { seed: 2, seconds: 60, words: ['zaz', 'oz', 'bazo', 'aba'] });
  writeFileSync(
    join(folder, 'new.eaf'),
    elanFile([{ id: 'tx@Ann', speaker: 'Ann', rows: truth.map(([start, end]) => [start, end, '']) }]),
  );
  await using server = await startServer({ project: space.project.folder });
  await using app = await openWindow(server.address);
  const { page } = app;
  const corrected = 14;
  const segments = () =>
    readSegments(space.project.vault, listRecordings(space.project.vault).find(({ title }) => title === 'new')!.id);
  const error = () =>
    score(
      segments()
        .map(({ text }, i) => ({ draft: text, reference: truth[i]![2] }))
        .slice(corrected),
    ).cer;

  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), app.button('Bring in a folder').click()]);
  await chooser.setFiles(folder);
  await app.button('Bring in (2)').click();
  await app
    .link(/enough new text for Voicekeep to learn from\.$/)
    .last()
    .waitFor();
  await app.go('Learning');
  await app.button('Learn now').click();
  await app.sees(/Step 3 of 3/, 120);
  await app.sees(/left in this step/);
  await page.getByRole('main').getByRole('button', { name: 'Cancel' }).click();
  await app.button('Learn now').waitFor();
  // The first version need only draft. The second is learned afresh, for its new letter, with the default recipe.
  await learn(space.project, { recipe });
  await page.reload();
  await app.sees(/About \d+ letters in 100? are right/);

  await app.go('Library');
  await app.link(/^new/).click();
  await app.button('Write drafts').click();
  await app.button('Draft in Blorp').click();
  await until(() => segments().every(({ draft }) => draft));
  await server.settled();
  const before = error();
  await page.getByLabel('What is said at 0:00').click();
  for (const [, , text] of truth.slice(0, corrected)) {
    await page.keyboard.press('Control+a');
    await page.keyboard.type(text);
    await page.keyboard.press('Enter');
  }
  await app.go('Learning');
  await app.button('Learn again').click();
  await app.sees(/Step \d of 3/, 120);
  await app.isAccessible();
  await app.sees(/^Version 2/, 400);
  await server.settled();
  assert.ok(before > 15 && error() < before / 3, `from ${before} to ${error()}`);
  assert.deepEqual(
    segments().map(({ text, draft }) => draft || text),
    truth.map((row, i) => i >= corrected || row[2]),
  );
  await app.isAccessible();

  await app.button('Use this one').click();
  await until(() => error() === before);
});
