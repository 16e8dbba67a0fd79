/** The installed app, in real Electron. VOICEKEEP_APP is the path of its executable. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { newFolder } from '../formats/elan-files.ts';
import { checkContents } from './contents.ts';
import { launch } from './launch.ts';
import { wholeLoop } from './whole-loop.ts';

const executable = process.env.VOICEKEEP_APP;
assert.ok(executable, 'Set VOICEKEEP_APP to the executable of an installed Voicekeep');

test('the installed files', (t) => checkContents(t, executable));

test('the installed app', async (t) => {
  const home = newFolder();
  await using app = await launch(executable, home);
  const { page } = app;

  await t.test('gives the page its bridge, and not Node', async () => {
    assert.match(page.url(), /^voicekeep:\/\/app\//);
    assert.deepEqual(await page.evaluate('[typeof desktop.chooseFolder, typeof require]'), ['function', 'undefined']);
  });

  await t.test('tells the page where a chosen file is', async () => {
    // Playwright's own way may send the file's bytes, which have no path.
    const session = await page.context().newCDPSession(page);
    const expression = "window.chooser = Object.assign(document.createElement('input'), { type: 'file' })";
    const { objectId } = (await session.send('Runtime.evaluate', { expression })).result;
    await session.send('DOM.setFileInputFiles', { objectId, files: [import.meta.filename] });
    assert.equal(await page.evaluate('desktop.pathOf(chooser.files[0])'), import.meta.filename);
  });

  await wholeLoop(t, app, home);
  await app.close();
});
