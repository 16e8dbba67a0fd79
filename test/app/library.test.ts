import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { modelsHome } from '../../core/base-models/home.ts';
import { obtainModel } from '../../core/base-models/obtain.ts';
import { speechFile } from '../engine/speech.ts';
import { elanFile } from '../formats/elan-files.ts';
import { wav, workspace } from '../project/workspace.ts';
import { startServer, until } from './server.ts';
import { openWindow } from './window.ts';

test('first run: a synced folder is refused with the reason, and projects are made and switched', async () => {
  await using server = await startServer();
  await using app = await openWindow(server.address);
  const begin = async (language: string, place: string) => {
    mkdirSync(join(server.home, place), { recursive: true });
    await app.page.getByLabel('What is the language called?').fill(language);
    await app.button('Change').click();
    await app.isAccessible();
    await app.chooseFolder(join(server.home, place));
    await app.button('Begin').click();
  };
  await begin('Blorp', 'OneDrive');
  await app.sees('This folder is synced to the cloud');
  await app.isAccessible();
  await begin('Blorp/2', 'Stories');
  await app.link('Do this later').click();
  await app.sees('Every story starts with a voice');
  await app.page.getByRole('link', { name: 'Switch project' }).click();
  await begin('Velu', 'Stories');
  await app.link('Do this later').click();
  await app.page.getByRole('link', { name: 'Switch project' }).click();
  await app.button(/^Blorp/).click();
  await app.link(/^Blorp/).waitFor();
  assert.deepEqual(
    [readdirSync(join(server.home, 'Stories')), readdirSync(join(server.home, 'OneDrive'))],
    [['Blorp_2', 'Velu'], []],
  );
});

test('takes the models from a folder, and drafts a dropped recording in the contact language', async () => {
  const tiny = 'openai/whisper-tiny';
  await obtainModel(tiny, {});
  using space = workspace({ contact: ['en'], base: tiny, layer: 1, contactModel: tiny });
  await using server = await startServer({ project: space.project.folder });
  await using app = await openWindow(`${server.address}#/welcome`);
  await app.button('Take from a folder').click();
  await app.chooseFolder(modelsHome());
  await app.sees('Every story starts with a voice');

  const chrome = await app.page.context().newCDPSession(app.page);
  const data = { items: [], files: [speechFile('river')], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await chrome.send('Input.dispatchDragEvent', { type, x: 700, y: 200, data });
  await app.button('Bring in (1)').click();
  await app.link(/^river/).click();
  await app.button('Draft in English').click();
  assert.match(await app.page.getByLabel('What is said at 0:00').inputValue(), /down to the river/);
  await app.page.locator('.chip.language', { hasText: 'English' }).waitFor();
  await app.page.getByLabel('What is said at 0:00').focus();
  await app.page.getByLabel('Language', { exact: true }).selectOption('Blorp');
  await until(async () => !(await app.page.locator('.chip.language').count()));
  await app.page.getByLabel('Language', { exact: true }).selectOption('English');
  await until(
    () =>
      space.project.vault.db.prepare("SELECT count(*) FROM revisions WHERE author LIKE '%Whisper%'").pluck().get() ===
      2,
  );
  await server.settled();
  await app.isAccessible();
  await app.page.getByLabel('What is said at 0:00').focus();
  await app.page.keyboard.press('Alt+ArrowDown');
  await app.page.keyboard.press('Control+d');
  await until(() => !space.texts().length);
  await app.button('Draft in English').click();
  await until(async () => (await server.jobs()).some(({ task }) => task.kind === 'draft'));
  await server.settled();
  assert.deepEqual(space.texts(), [], 'a draft that was thrown away stays away');
});

test('imports with the tiers chosen, describes, filters, searches, replaces, exports and bins', async () => {
  using space = workspace();
  const tiers = [
    { id: 'tx@Ann', speaker: 'Ann', rows: [[1000, 2000, 'old spelling']] as [number, number, string][] },
    { id: 'ft@Ann', parent: 'tx@Ann', language: 'en', rows: ['not wanted'] },
    { id: 'second', parent: 'tx@Ann', rows: ['kɔ́ba oka'] },
  ];
  for (const [name, content] of Object.entries({
    'one.wav': wav(1),
    'one.eaf': elanFile(tiers),
    'deep/two.wav': wav(2),
    'bad.wav': 'no',
  }))
    space.put(`in/${name}`, content);
  await using server = await startServer({ project: space.project.folder });
  await using app = await openWindow(server.address);
  const { page } = app;
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), app.button('Bring in a folder').click()]);
  await chooser.setFiles(join(space.folder, 'in'));
  await page.getByText('Other layers, not used').click();
  for (const [tier, role] of Object.entries({ second: 'What is said', 'tx@Ann': 'Leave out', 'ft@Ann': 'Leave out' })) {
    await page.getByLabel(`What ${tier} is used for`).selectOption(role);
  }
  await app.isAccessible();
  await app.button('Bring in (3)').click();
  await app.sees('Problems: 1');
  assert.deepEqual(
    space.segments().map(({ text, translations }) => [text, translations]),
    [['kɔ́ba oka', []]],
  );
  assert.deepEqual(space.project.vault.list('incoming'), []);

  await app.button('About two').click();
  await page.getByLabel('Kind').last().fill('Song');
  await page.getByLabel('Place', { exact: true }).fill('Rivière');
  await app.isAccessible();
  await app.button('Save').click();
  await page.getByRole('dialog').waitFor({ state: 'detached' }); // until then, the page behind takes no typing
  const titles = () => page.locator('.recording .name').allInnerTexts();
  await page.getByLabel('Order').selectOption('By title');
  assert.deepEqual(await titles(), ['one', 'two']);
  await page.getByLabel('Find by title').fill('riviere song');
  await until(async () => `${await titles()}` === 'two');

  await app.go('Search');
  await page.keyboard.type('kɔba');
  await app.button('Play').click();
  await until(async () => (await app.sound()).currentTime > 1.2);
  assert.equal(await page.locator('mark').innerText(), 'kɔ́ba');
  await app.isAccessible();
  await app.button('Find and replace').click();
  await page.getByLabel('Find', { exact: true }).fill('oka');
  await page.getByLabel('Replace with').fill('oqa');
  await app.button('Show what would change').click();
  await page.locator('ins').waitFor();
  await app.isAccessible();
  assert.deepEqual(space.texts(), ['kɔ́ba oka']);
  await app.button('Replace (1)').click();
  await app.sees('Segments changed: 1');

  await app.link(/^one/).click();
  await app.button('Save a copy').click();
  await app.button('Choose where to save').click();
  await app.chooseFolder(server.home);
  await until(() => existsSync(join(server.home, 'one.eaf')));
  assert.match(readFileSync(join(server.home, 'one.eaf'), 'utf8'), /kɔ́ba oqa/);

  await app.go('Library');
  for (const title of ['one', 'two']) await app.button(`Move ${title} to the bin`).click();
  await app.link('Bin').click();
  await page.getByRole('listitem').filter({ hasText: 'one' }).getByRole('button', { name: 'Put back' }).click();
  await until(async () => `${await titles()}` === 'two');
  await app.button('Erase forever').click();
  await app.isAccessible();
  await page.getByRole('dialog').getByRole('button', { name: 'Erase forever' }).click();
  await app.sees('The bin is empty');
  assert.deepEqual([space.texts(), space.count('recordings')], [['kɔ́ba oqa'], 1]);
});

test('a speaker is added with a photo, and a file that is no picture is named as such', async () => {
  using space = workspace();
  await using server = await startServer({ project: space.project.folder });
  await using app = await openWindow(`${server.address}#/people`);
  await app.button('Someone new').click();
  await app.page.getByLabel('Name').fill('A & B/ŋ?');
  const input = app.page.locator('input[type=file]');
  await input.setInputFiles(space.put('notes.jpg', 'not a picture'));
  await app.sees('This picture cannot be read');
  await input.setInputFiles(space.put('photo.png', await app.page.screenshot()));
  await app.button('Remove the photo').waitFor();
  await app.isAccessible();
  await app.button('Save').click();
  const photo = app.button('A & B/ŋ?').locator('img');
  await until(() => photo.evaluate((image) => image.naturalWidth === 320));
});
