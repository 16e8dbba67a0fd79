import assert from 'node:assert/strict';
import { test } from 'node:test';
import { storeWords } from '../../core/editing/heard-words.ts';
import { listRecordings } from '../../core/project/recordings.ts';
import { appendRevisions } from '../../core/project/segments.ts';
import { elanFile, type Row } from '../formats/elan-files.ts';
import { wav, workspace } from '../project/workspace.ts';
import { startServer, until } from './server.ts';
import { openWindow } from './window.ts';

const rows: Row[] = [
  [0, 2000, 'ŋɔ́ba kokéla'],
  [3000, 6000, 'aba oku ébo'],
  [7000, 9000, 'ak obé'],
];

/** The editor on one checked segment and two drafts, the first of which has a doubtful word. */
async function editor() {
  await using stack = new AsyncDisposableStack();
  const space = stack.use(workspace({ contact: ['fr'] }));
  space.put('story.wav', wav(1));
  await space.bring(space.put('story.eaf', elanFile([{ id: 'tx@Ann', speaker: 'Ann', rows }])));
  const { id } = listRecordings(space.project.vault)[0]!;
  const drafts = space
    .segments()
    .slice(1)
    .map((segment) => ({ ...segment, draft: true }));
  appendRevisions(space.project, id, drafts, 'Model');
  const words = ['aba', 'oku', 'ébo'].map((text, i) => ({
    text,
    start: 3.1 + i,
    end: 3.9 + i,
    confidence: i === 1 ? 0.2 : 1,
    alternatives: ['oko', 'oka'],
  }));
  storeWords(space.project.vault, id, drafts[0]!.id, drafts[0]!.text, words);
  const server = stack.use(await startServer({ project: space.project.folder }));
  const app = stack.use(await openWindow(`${server.address}#/recordings/${id}`));
  await app.page.locator('[data-drawn=true]').waitFor();
  await app.button('ŋ').waitFor();
  const held = stack.move();
  return {
    ...app,
    space,
    server,
    id,
    async press(...keys: string[]) {
      for (const key of keys) await app.page.keyboard.press(key);
    },
    type: (text: string) => app.page.keyboard.type(text),
    /** Waits for the project to hold these texts. */
    async holds(...texts: string[]) {
      await until(() => space.texts().join('|') === texts.join('|'), 10).catch(() =>
        assert.deepEqual(space.texts(), texts),
      );
    },
    [Symbol.asyncDispose]: () => held.disposeAsync(),
  };
}

test('a draft is corrected, checked and reviewed by keyboard alone', async () => {
  await using app = await editor();
  assert.deepEqual(await app.page.locator('mark').allInnerTexts(), ['oku']);
  await app.press('F2');
  await app.page.getByRole('option', { name: 'oka' }).waitFor();
  assert.ok(Math.abs((await app.sound()).began - 4.1) < 0.05);
  await app.isAccessible();
  await app.press('ArrowDown', 'ArrowDown', 'Enter', 'End');
  await app.type(' koke');
  await app.press('Tab', 'Space', 'Alt+1', 'Alt+Shift+2');
  const letters = await app.page.locator('.palette button').allInnerTexts();
  const corrected = `aba oka ébo kokéla ${letters[0]}${letters[1]!.toUpperCase()}`;
  await app.press('Tab');
  await app.type('la rivière');
  await app.press('Control+e', 'Enter');
  assert.equal((await app.sound()).began, 7);
  await app.sees('Checked: 2 of 3');
  await app.press('Control+Enter');
  await app.sees('That was the last segment.');
  await app.holds(rows[0]![2], corrected, 'ak obé');
  await until(() => app.space.segments()[2]!.reviewed);
  const { flagged, translations, draft } = app.space.segments()[1]!;
  assert.deepEqual([flagged, translations, draft], [true, [{ language: 'fr', text: 'la rivière' }], false]);
});

test('splits at the caret, merges, and undoes after a restart', async () => {
  await using app = await editor();
  await app.press('Home', 'ArrowRight', 'ArrowRight', 'ArrowRight', 'Shift+Enter');
  await app.holds(rows[0]![2], 'aba', 'oku ébo', 'ak obé');
  assert.deepEqual(
    app.space
      .segments()
      .slice(1, 3)
      .map(({ start, end, draft }) => [start, end, draft]),
    [
      [3, 4, true],
      [4, 6, true],
    ],
  );
  await app.press('Control+j');
  await app.holds(rows[0]![2], 'aba', 'oku ébo ak obé');
  await app.server.kill();
  await using again = await startServer({ project: app.space.project.folder });
  await app.page.goto(`${again.address}#/recordings/${app.id}`);
  await app.page.getByRole('textbox').first().waitFor();
  await app.press('Control+z', 'Control+z');
  await app.holds(...rows.map((row) => row[2]));
  await app.press('Control+Shift+z');
  await app.holds(rows[0]![2], 'aba', 'oku ébo', 'ak obé');
  await app.button('Who changed what').click();
  await app.sees(/^Model · /);
  await app.sees(/^worker · .* moved/);
  await app.isAccessible();
});

test('plays a segment slowly at its own pitch, loops it, and plays a clicked word alone', async () => {
  await using app = await editor();
  await app.press('F4', 'Escape');
  const { began, playbackRate, preservesPitch } = await app.sound();
  assert.deepEqual([began, playbackRate < 1, preservesPitch], [3, true, true]);
  await app.press('F4');
  const ended = await until(() => app.sound().then((sound) => sound.paused && sound.currentTime));
  await app.press('Control+r', 'F3');
  assert.ok(Math.abs((await app.sound()).began - (Number(ended) - 2)) < 0.05);
  await until(async () => (await app.sound()).currentTime > 5);
  await until(async () => (await app.sound()).currentTime < 4.5 && !(await app.sound()).paused);
  const { x, y } = (await app.page.locator('mark').boundingBox())!;
  await app.page.mouse.click(x + 10, y + 10);
  await until(async () => (await app.sound()).paused);
  const word = await app.sound();
  assert.ok(
    Math.abs(word.began - 4.1) < 0.05 && word.currentTime > 4.85 && word.currentTime < 5.5,
    JSON.stringify(word),
  );
});

test('edges move by dragging and by key, and a new segment may overlap another', async () => {
  await using app = await editor();
  const { x, y, width } = (await app.page.locator('.regions').boundingBox())!;
  const drag = async (from: number, to: number) => {
    await app.page.mouse.move(x + (width * from) / 16, y + 30);
    await app.page.mouse.down();
    await app.page.mouse.move(x + (width * to) / 16, y + 30, { steps: 4 });
    await app.page.mouse.up();
  };
  await drag(6, 6.5);
  await app.page.getByRole('slider', { name: 'Start of the segment' }).press('Shift+ArrowLeft');
  await drag(11, 8);
  await app.type('ébo');
  await app.holds(...rows.map((row) => row[2]), 'ébo');
  const times = app.space.segments().map(({ start, end }) => `${start.toFixed(1)}-${end.toFixed(1)}`);
  assert.deepEqual(times, ['0.0-2.0', '2.5-6.5', '7.0-9.0', '8.0-11.0']);
  await app.page.getByLabel('Language', { exact: true }).selectOption('French');
  await until(() => !app.space.teaching().includes('ébo'));
});

test('a hidden draft is never checked unseen, and typing takes its place', async () => {
  await using app = await editor();
  await app.button('Hide drafts').click();
  const field = app.page.getByLabel('What is said at 0:03');
  assert.equal(await field.inputValue(), '');
  await field.press('Enter');
  await app.type('by hand');
  await app.holds(rows[0]![2], 'aba oku ébo', 'by hand');
  assert.deepEqual(app.space.teaching(), [rows[0]![2], 'by hand']);
});

test('an input method composes undisturbed, right-to-left text runs that way, and markup stays text', async () => {
  await using app = await editor();
  const chrome = await app.page.context().newCDPSession(app.page);
  await app.press('Control+a');
  await chrome.send('Input.imeSetComposition', { text: 'ㅎ', selectionStart: 1, selectionEnd: 1 });
  await app.page.waitForTimeout(1200); // it is saved and fetched again meanwhile
  await chrome.send('Input.imeSetComposition', { text: '한', selectionStart: 1, selectionEnd: 1 });
  await chrome.send('Input.insertText', { text: '한' });
  const field = app.page.getByLabel('What is said at 0:07');
  await field.fill('مرحبا <img src=x>');
  assert.ok(await field.evaluate((element) => element.matches(':dir(rtl)')));
  await app.holds(rows[0]![2], '한', 'مرحبا <img src=x>');
  assert.equal(await app.page.locator('main img').count(), 0);
});

test('typing that cannot be saved is kept, and saved when it can be', async () => {
  await using app = await editor();
  await app.page.route('**/edits', (route) => route.abort());
  await app.type('one ');
  await app.sees('Not saved yet');
  await app.type('two ');
  await app.go('Library');
  await app.page.unroute('**/edits');
  await app.holds(rows[0]![2], 'one two aba oku ébo', 'ak obé');
});

test('a word is given its language from a list or by a key, and keeps it through a split', async () => {
  await using app = await editor();
  const { page, space } = app;
  const tags = () => space.segments().map(({ wordTags }) => wordTags.join(' '));
  await app.press('End');
  await page.getByLabel('Language of this word').selectOption('Mixed');
  await app.press('Home', 'Control+b');
  await until(() => tags()[1] === 'aba,fr ébo,mul');
  assert.deepEqual(await page.locator('[data-borrowed]').allTextContents(), ['aba', 'ébo']);
  assert.equal(space.segments()[1]!.draft, true, 'tagging a word does not check the text');
  await app.isAccessible();
  await app.press('ArrowRight', 'ArrowRight', 'ArrowRight', 'ArrowRight', 'Shift+Enter');
  await until(() => tags().join('|') === '|aba,fr|ébo,mul|');
});
