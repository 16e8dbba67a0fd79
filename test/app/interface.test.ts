import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Request } from 'playwright-core';
import { listRecordings } from '../../core/project/recordings.ts';
import en from '../../resources/locales/en.json' with { type: 'json' };
import es from '../../resources/locales/es.json' with { type: 'json' };
import fr from '../../resources/locales/fr.json' with { type: 'json' };
import { elanFile } from '../formats/elan-files.ts';
import { wav, workspace } from '../project/workspace.ts';
import { startServer, until } from './server.ts';
import { openWindow } from './window.ts';

test('each language has every phrase, with the same blanks, and English has no jargon', () => {
  const blanks = (words: object) =>
    Object.entries(words).map(([key, text]) => [key, text.match(/\{\{\w+\}\}/g)?.sort()]);
  for (const words of [fr, es]) assert.deepEqual(blanks(words), blanks(en));
  assert.doesNotMatch(Object.values(en).join(' '), /\b(CTC|CER|WER|epochs?|tiers?|n-gram)\b/i);
});

test('every screen passes axe and fits, in light and dark, with the largest text, and draws IPA in our fonts', async () => {
  using space = workspace({ contact: ['es'] });
  space.put('story.wav', wav(1));
  await space.bring(
    space.put('story.eaf', elanFile([{ id: 'tx@Ann', speaker: 'Ann', rows: [[0, 2000, 'ʔɛ̃́ŋ̊ ɬə̤̌˥˩ t͡ʃʼɔ̰᷄ εώ']] }])),
  );
  const editor = `recordings/${listRecordings(space.project.vault)[0]!.id}`;
  await using server = await startServer({ project: space.project.folder });
  await using app = await openWindow(server.address);
  const { page } = app;
  const asked = new Set<Request>();
  page.on('request', (request) => request.resourceType() === 'fetch' && asked.add(request));
  page.on('requestfinished', (request) => asked.delete(request));
  page.on('requestfailed', (request) => asked.delete(request));
  const isSettled = async () => {
    await page.waitForTimeout(50);
    await page.evaluate('new Promise((drawn) => requestAnimationFrame(drawn))');
    return !asked.size;
  };
  // The second pass has the same markup, so it needs only the rules that depend on how it is drawn.
  const drawn = ['color-contrast', 'link-in-text-block', 'scrollable-region-focusable'];
  for (const [preferences, rules] of [
    [{ theme: 'light', pitch: true, spectrogram: true }, undefined],
    [{ theme: 'dark', textSize: 'largest', language: 'fr' }, drawn],
  ] satisfies [object, string[] | undefined][]) {
    await server.call('PATCH', 'preferences', preferences);
    await page.goto('about:blank');
    asked.clear();
    for (const screen of [
      'projects',
      'welcome',
      'library',
      'bin',
      'record',
      'search',
      ...['progress', 'spelling', 'check', 'report'].map((page) => `learning/${page}`),
      'teaching/lessons',
      'teaching/dictionary',
      editor.replace('recordings', 'teaching/lessons'),
      'people',
      ...['circles', 'consent', 'terms', 'log', 'backup', 'exchange'].map((page) => `guardianship/${page}`),
      'settings',
      'translate',
      editor,
    ]) {
      await page.goto(`${server.address}#/${screen}`);
      await page.getByRole('heading', { level: 1 }).waitFor();
      await until(async () => (await isSettled()) && isSettled());
      await app.isAccessible(rules);
      assert.ok(
        await page.locator('main').evaluate((main) => main.scrollWidth <= main.clientWidth),
        `${screen} is too wide`,
      );
    }
  }
  const chrome = await page.context().newCDPSession(page);
  await Promise.all([chrome.send('DOM.enable'), chrome.send('CSS.enable'), page.evaluate('document.fonts.ready')]);
  const { root } = await chrome.send('DOM.getDocument');
  const { nodeId } = await chrome.send('DOM.querySelector', { nodeId: root.nodeId, selector: 'div.written' });
  const { fonts } = await chrome.send('CSS.getPlatformFontsForNode', { nodeId });
  assert.deepEqual(fonts.map(({ familyName, isCustomFont }) => [familyName, isCustomFont]).sort(), [
    ['Charis SIL', true],
    ['Gentium Plus', true],
  ]);
});

test("follows the computer's language, and a community's own words stay with its project", async () => {
  using space = workspace();
  await using server = await startServer({ project: space.project.folder });
  await using app = await openWindow(`${server.address}#/settings`, { locale: 'es-EC' });
  await app.sees('Traducido por un modelo');
  await app.link('Traducir Voicekeep a Blorp').click();
  await app.page.getByLabel('Biblioteca', { exact: true }).fill('<b>Aba</b> oka');
  await app.page.getByLabel('Se escribe de derecha a izquierda').check();
  await app.link('<b>Aba</b> oka').waitFor();
  await server.kill();
  await using elsewhere = await startServer({ project: space.project.folder });
  await app.page.goto(elsewhere.address);
  await app.page.getByRole('heading', { name: '<b>Aba</b> oka' }).waitFor();
  assert.equal(await app.page.locator('html').getAttribute('dir'), 'rtl');
  await app.link('Grabar').waitFor();
});
