/** Times taken in the page, in milliseconds, each up to the frame being drawn. */
import type { AppWindow } from '../test/app/window.ts';

/** The page's clock once `condition` holds and the frame has been drawn. */
const drawn = (condition: string) => `new Promise(function look(done) {
  requestAnimationFrame(() => (${condition} ? setTimeout(() => done(performance.now())) : look(done)));
})`;
const has = (selector: string) => `document.querySelector('${selector}')`;

/** From loading the window anew, so its scripts and fonts count too. */
async function loading({ page }: AppWindow, screen: string, condition: string, runs: number): Promise<number[]> {
  const [address] = page.url().split('#');
  const times = [];
  for (let i = 0; i < runs; i++) {
    await page.goto('about:blank');
    await page.waitForTimeout(1000);
    await page.goto(`${address}#/${screen}`, { waitUntil: 'commit' });
    times.push(await page.evaluate<number>(drawn(condition)));
  }
  return times;
}

export const showingLibrary = (app: AppWindow, runs: number) => loading(app, 'library', has('.recording'), runs);

export const openingRecording = (app: AppWindow, id: string, runs: number) =>
  loading(app, `recordings/${id}`, `${has('[data-drawn=true]')} && ${has('.segment')}`, runs);

export async function searching(app: AppWindow, queries: { query: string; wholeWords: boolean }[]): Promise<number[]> {
  const { page } = app;
  await app.go('Search');
  await page.waitForTimeout(2000);
  const times = [];
  for (const { query, wholeWords } of queries) {
    await page.getByRole('textbox').fill('');
    await page.getByLabel('Whole words').setChecked(wholeWords);
    await page.locator('.hit').first().waitFor({ state: 'detached' });
    await page.waitForTimeout(100);
    await page.getByRole('textbox').focus();
    await page.evaluate(`addEventListener('input', ({ timeStamp }) => (window.typedAt = timeStamp), { once: true, capture: true });
      void (window.shown = ${drawn(`${has('.hit')} || ${has('.empty h2')}?.textContent.startsWith('Nothing')`)})`);
    await page.keyboard.insertText(query);
    times.push(await page.evaluate<number>('shown.then((time) => time - typedAt)'));
  }
  return times;
}

/** By the Event Timing API, which rounds to 8 ms and passes over keys quicker than 16 ms. Those count as 16. */
export async function typing({ page }: AppWindow, text: string): Promise<number[]> {
  await page.evaluate(`{
    const slow = (window.slow = new Map());
    new PerformanceObserver((list) => {
      for (const { interactionId: id, duration } of list.getEntries()) if (id) slow.set(id, Math.max(duration, slow.get(id) ?? 0));
    }).observe({ type: 'event', durationThreshold: 16 });
  }`);
  await page.keyboard.type(text, { delay: 110 });
  const slow = await page.evaluate<number[]>('[...slow.values()]');
  return [...slow, ...Array(Math.max(0, text.length - slow.length)).fill(16)];
}
