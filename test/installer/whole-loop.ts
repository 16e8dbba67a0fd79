/** What a laptop that has never been online must be able to do, with the real base models. */
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { readdirSync, writeFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import type { TestContext } from 'node:test';
import { score } from '../../core/evaluation/score.ts';
import { lessonKinds } from '../../core/lessons/kinds.ts';
import en from '../../resources/locales/en.json' with { type: 'json' };
import { until } from '../app/server.ts';
import { elanFile, newFolder } from '../formats/elan-files.ts';
import { writeRecording } from '../learning/tone-language.ts';
import type { InstalledApp } from './launch.ts';

const fixture = (name: string) => join(import.meta.dirname, '../fixtures', name);

export async function wholeLoop(t: TestContext, { page, call, work }: InstalledApp, home: string): Promise<void> {
  const recordings = (): Promise<{ id: string; title: string; duration: number }[]> => call('GET', 'recordings');
  const idOf = async (title: string) => (await recordings()).find((own) => own.title === title)!.id;
  const textsOf = async (title: string): Promise<string[]> => {
    const path = `recordings/${await idOf(title)}/segments?since=0`;
    const segments: { start: number; text: string }[] = (await call('GET', path)).segments;
    return segments.sort((a, b) => a.start - b.start).map(({ text }) => text);
  };
  const draft = async (title: string, language?: string) =>
    work({ kind: 'draft', recordings: [{ id: await idOf(title), search: !!language }], language });
  const goTo = (path: string) => page.evaluate(`location.hash = '${path}'`);

  const folder = join(newFolder(), 'ŋ recordings');
  writeRecording(folder, 'known', { seed: 1, seconds: 122 });
  // Pure tones are not a voice, so the new story's segments are given.
  const truth = writeRecording(folder, 'new', { seed: 2, seconds: 30 });
  const rows = truth.map(([start, end]): (typeof truth)[number] => [start, end, '']);
  writeFileSync(join(folder, 'new.eaf'), elanFile([{ id: 'tx@Ann', speaker: 'Ann', rows }]));

  await t.test('has both base models from the start', async () => {
    await call('POST', 'projects', { language: 'Blorp', contact: ['en'], place: join(home, 'ŋ projects') });
    const { community, contact } = (await call('GET', 'state')).project.models;
    assert.deepEqual([community.atHand, contact.atHand], [true, true]);
  });

  await t.test('records from the microphone', async () => {
    await call('PUT', 'speakers', { name: 'Speaker A' });
    await goTo('/record');
    await page.reload();
    const press = (name: string) => page.getByRole('button', { name, exact: true }).click();
    await press('Speaker A');
    await press(en['record.idle']);
    await until(async () => !/^0:0[01]/.test(await page.getByRole('timer').innerText()));
    await press(en['record.recording']);
    await page.getByText(en['record.safe']).waitFor();
    assert.ok((await recordings())[0]!.duration >= 2);
  });

  await t.test('reads audio through each decoder', async () => {
    const audio = ['aac.m4a', 'lame.mp3', 'chirp.flac', 'vorbis.ogg'].map((name) => fixture(`audio/${name}`));
    await work({ kind: 'import', paths: [folder, fixture('speech/story.opus'), ...audio] });
    assert.equal((await recordings()).filter(({ duration }) => duration > 0).length, 8);
  });

  await t.test('drafts English', async () => {
    await draft('story', 'en');
    assert.match((await textsOf('story')).join(' '), /told me this story/i);
  });

  await t.test('learns a language, and drafts it', async () => {
    await work({ kind: 'learn' });
    await draft('new');
    const { cer } = score((await textsOf('new')).map((draft, i) => ({ draft, reference: truth[i]![2] })));
    assert.ok(cer < 20, `${cer}% of letters are wrong`);
  });

  await t.test('saves a correction, and plays from the middle of the sound', async () => {
    const id = await idOf('new');
    await goTo(`/recordings/${id}`);
    await page.getByLabel('What is said at 0:00').click();
    await page.keyboard.press('ControlOrMeta+a');
    await page.keyboard.type('aba oka');
    await page.keyboard.press('Enter');
    await until(async () => (await textsOf('new'))[0] === 'aba oka');
    const reached = await page.evaluate(`new Promise((resolve, reject) => {
      const sound = Object.assign(new Audio('api/recordings/${id}/sound'), { currentTime: 20 });
      sound.onseeked = () => resolve(sound.currentTime);
      sound.onerror = () => reject(sound.error.message);
    })`);
    assert.equal(reached, 20);
  });

  await t.test('makes a lesson in every format', async () => {
    const [id, out] = [await idOf('known'), newFolder()];
    await call('POST', 'consent', { recordings: [id], uses: { teaching: true }, form: 'spoken' });
    const common = { kind: 'lesson', id, folder: out, locale: 'en', to: 'The class', paper: 'a4', drafts: false };
    for (const [lesson, formats] of Object.entries(lessonKinds)) {
      for (const format of formats) await work({ ...common, lesson, format });
    }
    const made = readdirSync(out, { recursive: true, encoding: 'utf8' }).map((name) => extname(name).slice(1));
    assert.deepEqual(
      Object.values(lessonKinds)
        .flat()
        .filter((format) => !made.includes(format)),
      [],
    );
  });

  // Electron's cryptography is BoringSSL's, which lacks some of Node's.
  await t.test('keeps a recording in a circle', async () => {
    const [{ key }, id] = [await call('POST', 'recovery-keys'), await idOf('story')];
    const first = { name: 'Keeper', passphrase: randomUUID() };
    const circle = await call('POST', 'circles', { name: 'Elders', recovery: { shown: key, typed: key }, first });
    await call('POST', `recordings/${id}/restrict`, { circle: circle.id });
    await call('POST', 'lock');
    assert.ok(!(await recordings()).some((own) => own.id === id));
    await call('POST', 'unlock', first);
    await draft('story', 'en');
    assert.match((await textsOf('story')).join(' '), /told me this story/i);
  });

  await t.test('has fetched no model', () => assert.deepEqual(readdirSync(join(home, 'models')), ['prepared']));
}
