/** Takes the user guide's pictures: node scripts/screenshots.ts. It needs espeak-ng and the community base. */
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import wavefile from 'wavefile';
import { modelsHome } from '../core/base-models/home.ts';
import { writeTranscript } from '../core/formats/write.ts';
import { redraft } from '../core/jobs/follow-ups.ts';
import { learn } from '../core/learning/learn.ts';
import { openProject } from '../core/project/project.ts';
import type { Segment } from '../core/transcript.ts';
import { Random } from '../native-models/training/random.ts';
import { startServer } from '../test/app/server.ts';
import { openWindow } from '../test/app/window.ts';

const home = mkdtempSync(join(tmpdir(), 'guide-'));
const random = new Random(4);
const pick = <T>(items: T[]) => items[Math.floor(random.next() ** 1.6 * items.length)]!;
// Words of no real language, spoken by a synthesiser.
const syllable = () => pick([...'lmnvtskrpŋʃdb']) + pick([...'aeiouáé']);
const words = Array.from({ length: 400 }, () => Array.from({ length: 1 + random.below(3) }, syllable).join(''));

function writeStory(folder: string, title: string, voice: number, seconds: number, transcribed = true): string {
  const [rate, samples, segments] = [22_050, [] as number[], [] as Segment[]];
  const speaker = `Voice ${'ABCD'[voice]}`;
  while (samples.length < seconds * rate) {
    const text = Array.from({ length: 5 + random.below(4) }, () => pick(words)).join(' ');
    const said = text.replaceAll('ŋ', 'ng').replaceAll('ʃ', 'ŝ').normalize('NFD').replaceAll('\u0301', '').normalize();
    const speech = execFileSync('espeak-ng', [
      '-v',
      `eo+${['f2', 'm3', 'f4', 'm7'][voice]}`,
      '-s',
      '140',
      '--stdout',
      said,
    ]);
    const start = samples.length / rate;
    for (let at = 44; at < speech.length; at += 2) samples.push(speech.readInt16LE(at));
    segments.push({ start, end: samples.length / rate, speaker, language: null, text, words: [] });
    samples.push(...Array(rate).fill(0));
  }
  const [wav, audioPath] = [new wavefile.WaveFile(), join(home, folder, `${title}.wav`)];
  wav.fromScratch(
    1,
    rate,
    '16',
    samples.map((sample) => Math.round(0.8 * sample + random.between(-30, 30))),
  );
  mkdirSync(join(home, folder), { recursive: true });
  writeFileSync(audioPath, wav.toBuffer());
  const eaf = writeTranscript({ segments }, 'eaf', { audioPath, outputFolder: join(home, folder), portable: true });
  if (transcribed) writeFileSync(audioPath.replace(/wav$/, 'eaf'), eaf);
  return audioPath;
}

const microphone = writeStory('first', 'The river in flood', 0, 95);
writeStory('first', 'Planting time', 1, 90);
writeStory('later', 'How the canoe was built', 2, 130);
writeStory('later', 'The heron and the crab', 3, 70, false);
{
  await using server = await startServer({ env: { VOICEKEEP_MODELS: modelsHome() } });
  await using app = await openWindow(server.address, { microphone });
  const { page } = app;
  async function picture(name: string): Promise<void> {
    await page.mouse.move(0, 0);
    await page.waitForTimeout(1500);
    await page.screenshot({ path: join(import.meta.dirname, `../docs/pictures/${name}.png`) });
  }
  await server.call('POST', 'projects', { language: 'Example', contact: ['en'], place: home });
  using project = openProject((await server.call('GET', 'state')).project.folder);
  // A synthesiser is easy to learn, so a small head will do.
  const recipe = { head: { width: 96, hidden: 192, blocks: 2, kernel: 13 }, speeds: [1], epochs: 20, batchFrames: 600 };
  for (const folder of ['first', 'later']) {
    await server.call('POST', 'jobs', { kind: 'import', paths: [join(home, folder)] });
    await server.settled(900);
    await learn(project, { recipe, fresh: true });
  }
  for (const task of redraft(project)) await server.call('POST', 'jobs', task);
  await server.settled(900);
  for (const { id } of await server.jobs()) await server.call('DELETE', `jobs/${id}`);
  for (const [i, { id }] of (await server.call('GET', 'recordings')).entries()) {
    await server.call('PATCH', `recordings/${id}`, { genre: ['story', 'history'][i % 2], date: `${2026 - 9 * i}` });
  }
  await page.goto(`${server.address}#/library`);
  await page.reload();
  await picture('library');
  await app.link(/^The heron/).click();
  await app.button('Pitch').click();
  await app.button('Next doubt').click();
  await picture('editor');
  await app.go('Learning');
  await picture('learning');
  await app.go('Record');
  await app.button('Voice A').click();
  await app.button('Record').click();
  await app.sees('0:06');
  await picture('record');
  await app.button('Finish').click();
  await app.sees('Your recording is kept');
  const { key } = await server.call('POST', 'recovery-keys');
  const first = { name: 'Keeper A', passphrase: 'for the pictures' };
  await server.call('POST', 'circles', { name: 'Women elders', recovery: { shown: key, typed: key }, first });
  await server.call('POST', 'consent', { speaker: 'Voice A', uses: { teaching: true, archive: true }, form: 'spoken' });
  await server.call('POST', 'consent', { speaker: 'Voice B', uses: { teaching: true }, form: 'written' });
  await app.go('Teaching');
  await app.link(/^The river/).click();
  await picture('lesson');
  await app.go('Library');
  await app.button('Who may hear Planting time').click();
  await page.getByRole('radio', { name: 'Women elders' }).check();
  await page.getByLabel('Only in one season').check();
  await picture('restrict');
  await page.goto(`${server.address}#/guardianship/consent`);
  await picture('consent');
}
rmSync(home, { recursive: true });
