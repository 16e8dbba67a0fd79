/** Starts an installed app as a new user's, and takes hold of its window. */
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { chromium } from 'playwright-core';
import type { Job } from '../../core/jobs/queue.ts';
import { until } from '../app/server.ts';

export async function launch(executable: string, home: string) {
  await using stack = new AsyncDisposableStack();
  // Playwright's own launcher needs Node's inspector, which a fuse has turned off. Chromium's port is enough.
  const flags = ['--remote-debugging-port=0', '--use-fake-device-for-media-stream', '--lang=en-GB'];
  // Nobody is there to answer when macOS asks about the microphone.
  if (process.platform === 'darwin') flags.push('--use-fake-ui-for-media-stream');
  const env = { ...process.env, VOICEKEEP_HOME: home, VOICEKEEP_MODELS: join(home, 'models'), VOICEKEEP_OFFLINE: '1' };
  const child = spawn(executable, flags, { env, stdio: ['ignore', 'inherit', 'pipe'] });
  const exited = once(child, 'exit');
  stack.defer(async () => void (child.kill() && (await exited)));

  const said: string[] = [];
  createInterface(child.stderr).on('line', (line) => said.push(line));
  stack.defer(() => void (child.exitCode === 0 || console.error(said.join('\n'))));
  const port = await until(() => {
    assert.equal(child.exitCode ?? child.signalCode, null, 'the app did not start');
    return /^DevTools listening on (\S+)/m.exec(said.join('\n'))?.[1];
  }, 120);
  const browser = await chromium.connectOverCDP(port);
  const page = await until(() => browser.contexts()[0]!.pages()[0]);
  page.setDefaultTimeout(60_000);
  const faults: Error[] = [];
  page.on('pageerror', (error) => faults.push(error));
  await page.getByRole('heading').first().waitFor();

  /** The API has no port, so it is called from inside the page. */
  async function call(method: string, path: string, body?: object) {
    const init = { method, headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(body) };
    const { ok, text } = await page.evaluate(
      async ({ path, init }) => {
        const response = await fetch(`api/${path}`, init);
        return { ok: response.ok, text: await response.text() };
      },
      { path, init },
    );
    assert.ok(ok, `${method} ${path}: ${text}`);
    return JSON.parse(text);
  }

  const held = stack.move();
  return {
    page,
    call,
    /** Runs a job and those that follow from it, none of which may fail. */
    async work(task: object) {
      await call('POST', 'jobs', task);
      const jobs = (): Promise<Job[]> => call('GET', 'jobs');
      while ((await jobs()).some(({ state }) => state !== 'done' && state !== 'failed')) await setTimeout(500);
      assert.deepEqual(
        (await jobs()).flatMap(({ failure }) => failure ?? []),
        [],
      );
    },
    /** Asks the app to quit, which it must do cleanly. */
    async close() {
      // It may be gone before it answers.
      (await browser.newBrowserCDPSession()).send('Browser.close').catch(() => {});
      await until(() => child.exitCode !== null);
      assert.deepEqual([child.exitCode, faults], [0, []]);
    },
    [Symbol.asyncDispose]: () => held.disposeAsync(),
  };
}

export type InstalledApp = Awaited<ReturnType<typeof launch>>;
