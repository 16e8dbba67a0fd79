/** The app in a real Chromium, as its user meets it. */
import assert from 'node:assert/strict';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { findBrowser } from '../../scripts/find-browser.ts';

export interface WindowOptions {
  /** A WAV file that the microphone plays, over and over. */
  microphone?: string;
  locale?: string;
}

export async function openWindow(address: string, { microphone, locale = 'en-GB' }: WindowOptions = {}) {
  const browser = await chromium.launch({
    executablePath: findBrowser(),
    args: [
      '--disable-quic',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
      '--use-fake-device-for-media-stream',
      '--use-fake-ui-for-media-stream',
      ...(microphone ? [`--use-file-for-fake-audio-capture=${microphone}`] : []),
    ],
  });
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, locale });
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(error.stack ?? error.message));
  page.on('console', (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
  page.on('request', (request) => /^(data:|http:\/\/127\.0\.0\.1:)/.test(request.url()) || faults.push(request.url()));
  // The player's element is not in the page, so it is noted as it starts.
  await page.addInitScript(`{
    const { play } = HTMLMediaElement.prototype;
    HTMLMediaElement.prototype.play = function () {
      window.sound = Object.assign(this, { began: this.currentTime });
      return play.call(this);
    };
  }`);
  await page.goto(address);
  const button = (name: string | RegExp) => page.getByRole('button', { name, exact: true });
  const link = (name: string | RegExp) => page.getByRole('link', { name, exact: true });
  return {
    page,
    button,
    link,
    go: (name: string) => page.getByRole('navigation').getByRole('link', { name }).click(),
    async chooseFolder(path: string) {
      await page.getByLabel('Folder', { exact: true }).fill(path);
      await button('Choose this folder').click();
    },
    sees: (text: string | RegExp, seconds = 30) =>
      page
        .getByText(text)
        .first()
        .waitFor({ timeout: 1000 * seconds }),
    sound: () =>
      page.evaluate<{
        began: number;
        currentTime: number;
        paused: boolean;
        playbackRate: number;
        preservesPitch: boolean;
      }>(
        '(({ began, currentTime, paused, playbackRate, preservesPitch }) => ({ began, currentTime, paused, playbackRate, preservesPitch }))(window.sound ?? {})',
      ),
    /** By every rule of axe, or by those named. */
    async isAccessible(rules?: string[]) {
      if (process.env.PICTURES) await page.screenshot({ path: `${process.env.PICTURES}/${Date.now()}.png` });
      if (await page.evaluate('!window.axe')) await page.evaluate(axe.source);
      const options: axe.RunOptions = { preload: false, resultTypes: ['violations'], runOnly: rules };
      const violations = await page.evaluate<axe.Result[]>(
        `axe.run(${JSON.stringify(options)}).then(({ violations }) => violations)`,
      );
      assert.deepEqual(
        violations.flatMap(({ id, nodes }) =>
          nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
        ),
        [],
      );
    },
    async [Symbol.asyncDispose]() {
      await browser.close();
      assert.deepEqual(faults, []);
    },
  };
}

export type AppWindow = Awaited<ReturnType<typeof openWindow>>;
