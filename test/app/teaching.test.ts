/** Lessons, the dictionary, reading aloud and the exchange in the window. */
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { exchange } from '../../core/exchange/exchange.ts';
import { learn } from '../../core/learning/learn.ts';
import { listRecordings } from '../../core/project/recordings.ts';
import { readSegments } from '../../core/project/segments.ts';
import { keepFrames } from '../../core/reading/hear.ts';
import { openCurrentModel } from '../../core/transcription/open-model.ts';
import { toCosts } from '../../native-models/reading/frames.ts';
import { samplesOf } from '../engine/speech.ts';
import { writeTinyW2vBert } from '../engine/tiny-models.ts';
import { edit, joined, textsOf } from '../exchange/laptops.ts';
import { elanFile, newFolder } from '../formats/elan-files.ts';
import { quickRecipe as recipe, writeRecording } from '../learning/tone-language.ts';
import { wav, workspace } from '../project/workspace.ts';
import { startServer, until } from './server.ts';
import { openWindow } from './window.ts';

test('a worker finds a word by sound and matches a text, and a teacher makes a lesson and a dictionary', async () => {
  using space = workspace({ base: writeTinyW2vBert(join(newFolder(), 'base')), layer: 1 });
  const { project } = space;
  writeRecording(join(space.folder, 'in'), 'known', { seed: 1, seconds: 125 });
  await space.bring(join(space.folder, 'in'));
  const { model: version } = await learn(project, { recipe });
  const rows = writeRecording(space.folder, 'reading', { seed: 2, seconds: 15 });
  await space.bring(space.put('in/read.wav', readFileSync(join(space.folder, 'reading.wav'))));
  const recording = listRecordings(project.vault).at(-1)!;
  {
    // Pure tones are not a voice, so they are heard here without looking for speech.
    await using model = await openCurrentModel(project);
    const posteriors = await model.recogniser.surest(
      await model.base.encode(await samplesOf(join(space.folder, 'reading.wav'))),
    );
    keepFrames(project.vault, recording, version.sha256, {
      costs: toCosts(posteriors),
      labels: posteriors.shape[1]!,
      runs: [[0, 0]],
    });
  }
  await using server = await startServer({ project: project.folder });
  await using app = await openWindow(`${server.address}#/search`);
  const { page } = app;

  await page.getByRole('textbox').fill('koké');
  await app.button('Find by sound').click();
  await app.sees('Likely');
  const [likely, said] = [await page.getByText('Likely').count(), rows.join(' ').split('koké').length - 1];
  assert.ok(likely > said / 2 && likely <= said, `${likely} of ${said}`);
  await app.isAccessible();
  await page.getByRole('dialog').getByRole('link').first().click();
  await app.button('Match a text').click();
  await page.getByLabel(/^The text/).fill(
    rows
      .map((row) => row[2])
      .toSpliced(3, 0, "é'ab é'ab é'ab ba˥ ba˥ ba˥")
      .join('\n'),
  );
  await app.isAccessible();
  await page.getByRole('dialog').getByRole('button', { name: 'Match a text' }).click();
  await app.sees(`Lines found: ${rows.length} of ${rows.length + 1}.`);
  const found = readSegments(project.vault, recording.id);
  assert.ok(
    found.every(
      ({ start, end, draft }, i) => !draft && start > rows[i]![0] / 1000 - 0.25 && end < rows[i]![1] / 1000 + 0.25,
    ),
  );
  await page.getByLabel('What is said at 0:00').click();
  await app.button('Hear this word elsewhere').click();
  await page.locator('dialog .example').first().waitFor();
  await app.isAccessible();
  await page.keyboard.press('Escape');

  await app.go('Teaching');
  await app.link(/^known/).click();
  for (const name of ['Ann', 'Ben']) {
    assert.ok(await app.button('Choose where to save').isDisabled());
    await app.button(`Enter consent: ${name}`).click();
    await page.getByRole('group', { name: 'Teaching material' }).getByLabel('Yes').check();
    await app.button('Save').click();
  }
  await until(() => app.button('Choose where to save').isEnabled());
  await app.link('Choose another story').click();
  await app.link(/^read/).click();
  await app.link('Note what the speakers agree to').waitFor();
  await server.call('POST', 'consent', { recordings: [recording.id], uses: { teaching: true }, form: 'spoken' });
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), app.button('Add a picture').first().click()]);
  await chooser.setFiles({ name: 'river.png', mimeType: 'image/png', buffer: await page.screenshot() });
  await app.button('Take the picture away').waitFor();
  await app.isAccessible();
  const out = newFolder();
  await app.button('Choose where to save').click();
  await app.chooseFolder(out);
  await until(() => readdirSync(out).includes('read (Read-along).html'));
  assert.match(readFileSync(join(out, 'read (Read-along).html'), 'utf8'), /data:image\/jpeg/);
  await page.getByText('Worksheets', { exact: true }).click();
  await app.sees('Fill the gaps');
  await app.isAccessible();

  await app.link('Dictionary').click();
  await page.getByLabel('Find a word or meaning').fill('koke');
  await page.getByLabel('Meaning in English').fill('heron');
  await page.keyboard.press('Tab');
  await app.button(/^koké heron/).waitFor();
  await page.locator('.take').first().waitFor();
  await app.isAccessible();
  await app.button(/^Save the dictionary/).click();
  await app.button('Choose where to save').click();
  await app.chooseFolder(out);
  await until(() => readdirSync(out).includes('Blorp dictionary'));
  await server.settled();
  assert.match(readFileSync(join(out, 'Blorp dictionary/dictionary.csv'), 'utf8'), /koké,\d+,heron/);
});

test('an elder reads a text line by line, and a line read again replaces its first reading', async () => {
  using space = workspace();
  await using server = await startServer({ project: space.project.folder });
  await server.call('PUT', 'speakers', { name: 'Ann' });
  await using app = await openWindow(`${server.address}#/record`);
  await app.button('Ann').click();
  await app.button('Read a text aloud').click();
  await app.page.getByLabel(/^The text/).fill('aba oka\n\nobé\nébo');
  await app.button('Show the first line').click();
  await app.button('Record').click();
  await app.button('Next line').waitFor();
  await app.isAccessible();
  for (const name of ['Next line', 'Next line', 'Go back', 'Next line', 'That is all']) {
    await app.page.waitForTimeout(1000);
    await app.button(name).click();
  }
  await until(() => space.segments().length);
  const segments = space.segments();
  assert.deepEqual(
    segments.map(({ speaker, text }) => `${speaker} ${text}`),
    ['Ann aba oka', 'Ann obé', 'Ann ébo'],
  );
  assert.ok(
    segments[1]!.start > segments[0]!.end + 1.5 &&
      segments[2]!.start === segments[1]!.end &&
      space.teaching().length === 3,
  );
});

test('a team exchanges by stick, and a person chooses between two edits', async () => {
  using space = workspace();
  space.put('story.wav', wav());
  await space.bring(space.put('story.eaf', elanFile([{ id: 'tx', rows: [[0, 900, 'aba']] }])));
  const [stick, { id }] = [newFolder(), listRecordings(space.project.vault)[0]!];
  await exchange(space.access, { stick });
  using other = await joined(stick);
  edit(other, id, 0, { text: 'abba' }, 'Lee');
  await exchange(other, { stick });
  edit(space.access, id, 0, { text: 'ábá' }, 'Kay');
  await using server = await startServer({ project: space.project.folder });
  await using app = await openWindow(`${server.address}#/guardianship/exchange`);
  await app.button('Exchange with a stick').click();
  await app.chooseFolder(stick);
  await app.sees('Changed on two laptops: 1');
  await app.isAccessible();
  await app.page.getByRole('listitem').filter({ hasText: 'Lee' }).getByRole('button', { name: 'Use this one' }).click();
  await until(() => textsOf(space.access, id)[0] === 'abba');

  await app.page.goto(`${server.address}#/projects`);
  await app.button('Join a team, from its stick').click();
  await app.chooseFolder(stick);
  await app.link(/^story/).waitFor();
  assert.notEqual((await server.call('GET', 'state')).project.folder, space.project.folder);
});
