/** How the window feels on a large project, timed in the page: node bench/app.ts. It needs ffmpeg. */
import { modelsHome } from '../core/base-models/home.ts';
import { startServer, until } from '../test/app/server.ts';
import { openWindow } from '../test/app/window.ts';
import { largeProject } from './large-project.ts';

const { folder, long } = await largeProject();
await using server = await startServer({ project: folder, env: { VOICEKEEP_MODELS: modelsHome() } });
await using app = await openWindow(server.address);
const { page } = app;
const report = (name: string, times: number[]) => {
  const sorted = times.toSorted((a, b) => a - b).map(Math.round);
  const at = (share: number) => sorted[Math.ceil(share * sorted.length) - 1];
  console.log(`${name}: median ${at(0.5)} ms, 99% ${at(0.99)} ms, slowest ${at(1)} ms, of ${times.length}`);
};

/** The page's clock once `condition` holds and the frame has been drawn. */
const drawn = (condition: string) => `new Promise(function look(done) {
  requestAnimationFrame(() => (${condition} ? setTimeout(() => done(performance.now())) : look(done)));
})`;
const has = (selector: string) => `document.querySelector('${selector}')`;

/** From loading the window anew, so its scripts and fonts count too. */
async function loading(screen: string, condition: string): Promise<number[]> {
  const times = [];
  for (let i = 0; i < 5; i++) {
    await page.goto('about:blank');
    await page.goto(`${server.address}#/${screen}`, { waitUntil: 'commit' });
    times.push(await page.evaluate<number>(drawn(condition)));
    await page.waitForTimeout(2000);
  }
  return times;
}

report('The library', await loading('library', has('.recording')));

await app.go('Search');
const searches = [];
for (const [i, query] of [
  'ng',
  'wa',
  'obi',
  'a',
  'ngá',
  'mwana',
  'obia',
  'phrase',
  'numéro 99999',
  'zzz',
  'ε',
  'okondzi',
  'numero 7 ',
].entries()) {
  await page.getByLabel('Whole words').setChecked(i < 3);
  await page.getByRole('textbox').fill('');
  await app.sees('Find a word in every recording');
  await page.evaluate(`addEventListener('input', ({ timeStamp }) => (window.typedAt = timeStamp), { once: true, capture: true });
    void (window.shown = ${drawn(`${has('.hit')} || ${has('.empty h2')}?.textContent.startsWith('Nothing')`)})`);
  await page.keyboard.insertText(query);
  searches.push(await page.evaluate<number>('shown.then((time) => time - typedAt)'));
}
report('A search', searches);

const began = performance.now();
await server.call('POST', `recordings/${long}/visit`, { timed: false });
report("Making the 3-hour recording's listening copy, as follows an import", [performance.now() - began]);
report('Opening it', await loading(`recordings/${long}`, `${has('[data-drawn=true]')} && ${has('.segment')}`));

/** By the Event Timing API, which rounds to 8 ms and passes over keys quicker than 16 ms. Those count as 16. */
async function typing(): Promise<number[]> {
  const text = 'mwana a ngá adzaa obia wa okondzi '.repeat(6);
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
report('A keystroke', await typing());
await page.keyboard.press('Enter');
await server.call('POST', 'jobs', { kind: 'learn' });
await until(async () => (await server.jobs())[0]?.progress?.step === 'Learning', 300);
report('A keystroke while learning', await typing());
