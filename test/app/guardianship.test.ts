import assert from 'node:assert/strict';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { addMember } from '../../core/circles/members.ts';
import { readSegments } from '../../core/project/segments.ts';
import { guarded, passphrase, traces } from '../circles/guarded.ts';
import { elanFile, newFolder } from '../formats/elan-files.ts';
import { wav, workspace } from '../project/workspace.ts';
import { startServer, until } from './server.ts';
import { type AppWindow, openWindow } from './window.ts';

const inDialog = (app: AppWindow, name: string) =>
  app.page.getByRole('dialog').last().getByRole('button', { name, exact: true });
const field = (app: AppWindow, label: string) => app.page.getByLabel(label, { exact: true });
const pick = (app: AppWindow, name: string) => app.page.getByRole('radio', { name, exact: true }).check();

async function signIn(app: AppWindow, words = passphrase, name?: string): Promise<void> {
  await app.button('Sign in').first().click();
  if (name) await app.page.getByLabel('Who are you?').selectOption(name);
  await field(app, 'Passphrase').fill(words);
  await inDialog(app, 'Sign in').click();
  await app.button(/^Lock/).waitFor();
}

test('makes a circle, restricts a passage, plays it, locks, and gets back in with the recovery key', async () => {
  using space = workspace();
  space.put('story.wav', wav(1));
  const rows: [number, number, string][] = [
    [0, 1500, 'aba oka'],
    [4000, 6000, 'sacred words'],
  ];
  await space.bring(space.put('story.eaf', elanFile([{ id: 'tx', speaker: 'Ann', rows }])));
  await using server = await startServer({ project: space.project.folder });
  await using app = await openWindow(server.address);
  const { page } = app;
  await app.go('Guardianship');
  assert.equal(await app.button('Sign in').count(), 0);
  await app.button('New circle').click();
  await field(app, 'The circle’s name').fill('Women elders');
  await field(app, 'Your name').fill('Kay');
  for (const label of ['New passphrase', 'The same again']) await field(app, label).fill(passphrase);
  const key = await until(() => page.locator('dialog p.key').innerText());
  await app.isAccessible();
  await page.emulateMedia({ media: 'print' });
  assert.match(await page.locator('body').innerText(), new RegExp(`^Recovery key: Women elders.*${key}`, 's'));
  await page.emulateMedia({ media: 'screen' });
  await app.button('I have it on paper').click();
  await field(app, 'Type the key from your paper').fill(key.slice(1));
  await app.button('Make the circle').click();
  await app.sees('That is not the right recovery key');
  await field(app, 'Type the key from your paper').fill(key.toLowerCase());
  await app.button('Make the circle').click();
  await app.button('Add a member').waitFor();
  await app.isAccessible();

  await app.go('Library');
  await app.link(/^story/).click();
  await page.getByLabel('What is said at 0:00').press('Alt+ArrowDown');
  await app.button('Who may hear it').click();
  await pick(app, 'Women elders');
  await field(app, 'Withhold only a passage').check();
  assert.equal(await field(app, 'From').inputValue(), '0:04.000');
  await app.isAccessible();
  await app.button('Restrict').click();
  await app.sees('The file that was brought in, which is still there');
  await app.isAccessible();
  await app.button('Done').click();
  await page.keyboard.press('Tab');
  await page.getByLabel('What is said at 0:04').click();
  await app.button('Play').first().click();
  await until(async () => (await app.sound()).currentTime > 0.2);

  await app.button('Lock (Kay)').click();
  await app.sees('This is in a locked circle');
  assert.doesNotMatch(await page.content(), /sacred|Women/);
  assert.ok((await app.sound()).paused);
  assert.deepEqual([space.texts(), traces([space.project.folder], ['sacred'])], [['aba oka'], []]);
  await app.button('Sign in').first().click();
  await field(app, 'Passphrase').fill('a wrong guess');
  await inDialog(app, 'Sign in').click();
  await app.sees('That is not the passphrase');
  await app.button('I have forgotten it').click();
  await field(app, 'Recovery key').fill(key);
  await field(app, 'Your name').fill('Kay');
  for (const label of ['New passphrase', 'The same again']) await field(app, label).fill('a new moon rising');
  await app.isAccessible();
  await app.button('Open the circle').click();
  await app.sees('sacred words');
  await app.button('Who may hear it').click();
  await pick(app, 'Everyone');
  await app.button('Release').click();
  await until(() => space.texts().join() === 'aba oka,sacred words');
});

test('records and imports straight into a circle; an idle lock loses no typing; a listener only listens', async () => {
  using space = await guarded();
  await addMember(space.access, space.circle(), { name: 'Lee', role: 'listener', passphrase: 'seven grey herons' });
  await space.story('open', 'Ann', ['oka']);
  await using server = await startServer({ project: space.project.folder });
  await using app = await openWindow(server.address);
  const { page } = app;
  await signIn(app);
  const files = [
    space.put('up/sacred.wav', wav(9)),
    space.put('up/sacred.eaf', elanFile([{ id: 'tx', rows: [[0, 900, 'aba']] }])),
  ];
  await page.locator('input[type=file][multiple]').setInputFiles(files);
  await pick(app, 'Elders');
  await app.button('Go on').click();
  await app.button('Bring in (1)').click();
  await app.link(/^sacred/).click();

  await page.route(
    '**/edits',
    async (route) => {
      await server.call('PATCH', 'preferences', { idleMinutes: 0.001 });
      await server.call('POST', 'activity');
      await until(async () => !(await server.call('GET', 'state')).project.person);
      await server.call('PATCH', 'preferences', { idleMinutes: 10 });
      await route.continue();
    },
    { times: 1 },
  );
  await page.getByLabel('What is said at 0:00').fill('typed at the last moment');
  await app.sees('This is in a locked circle');
  await signIn(app);
  const { place, id } = space.access.recording('sacred');
  await until(() => readSegments(place.vault, id)[0]!.text === 'typed at the last moment');

  await app.go('Record');
  await pick(app, 'Elders');
  await app.button('Ann').click();
  await app.button('Record').click();
  await app.sees('0:01');
  await server.call('POST', 'lock');
  await app.sees('0:03');
  await app.button('Finish').click();
  await app.sees('Your recording is kept');
  await app.button('Record another').click();
  await app.sees('The circle that you chose has been locked');
  assert.ok(await app.button('Record').isDisabled());
  await app.isAccessible();
  await app.go('Library');
  await signIn(app, 'seven grey herons', 'Lee');
  await app.link(/^Ann, .*0:0[3-9]/).waitFor();
  assert.deepEqual([space.count('recordings'), traces([space.project.folder], ['sacred', 'last moment'])], [1, []]);
  await app.link(/^sacred/).click();
  await app.sees('typed at the last moment');
  assert.equal(await page.getByRole('textbox').count(), 0);
  await app.isAccessible();
});

test('consent, a permission, the gate and the log; a notice, a season and a hold; a backup and its restoring', async () => {
  using space = await guarded();
  await space.story('river', 'Ann', ['aba']);
  await space.story('winter', 'Ben', ['oka']);
  await using server = await startServer({ project: space.project.folder });
  await using app = await openWindow(`${server.address}#/guardianship/consent`);
  const { page } = app;
  await signIn(app);
  await app.button('Enter consent: Ann').click();
  await page.getByRole('group', { name: 'Outside sharing' }).getByLabel('Yes').check();
  await app.button('Record them saying it').click();
  await page.waitForTimeout(600);
  await app.button('Finish').click();
  await app.sees('Attached: Spoken.webm');
  await app.isAccessible();
  await app.button('Save').click();
  await app.link('Terms').click();
  await app.button('Record a permission').click();
  await field(app, 'To whom').fill('The radio');
  await field(app, 'For what').fill('One broadcast');
  await app.button('Save').click();
  await app.sees('The radio: One broadcast');

  const [out, stick] = [newFolder(), newFolder()];
  await app.go('Settings');
  await app.button('Save a copy of every transcript').click();
  await pick(app, 'Outside sharing');
  await app.sees('No consent from Ben');
  await app.isAccessible();
  await app.button('Choose where to save').click();
  await app.chooseFolder(out);
  await until(() => existsSync(join(out, 'river.eaf')));
  assert.deepEqual(readdirSync(out).sort(), ['TERMS.html', 'river.eaf', 'river.wav']);
  await app.go('Guardianship');
  await app.link('Log').click();
  await app.sees('A copy left · Outside sharing · The radio');
  await app.isAccessible();
  await app.link('Consent').click();
  await app.button('Enter consent: Ann').click();
  await app.button('Open the proof').click();
  await until(() => page.locator('audio').evaluate((audio) => audio.readyState > 0));
  await page.getByRole('group', { name: 'Outside sharing' }).getByLabel('No', { exact: true }).check();
  await app.button('Save').click();
  await app.sees(/river · Outside sharing · The radio/);
  await app.button('Done').click();

  await app.button('After a death: Ann').click();
  await app.button('Save').click();
  await app.go('Library');
  await app.link(/^river/).click();
  await app.sees('someone who has died');
  assert.doesNotMatch(await page.locator('main').innerText(), /aba/);
  await app.isAccessible();
  await app.link('Back to the library').click();
  await app.button('Who may hear winter').click();
  await field(app, 'Not before').fill('2999-01-01');
  await app.button('Save').click();
  await app.sees('Not at this time');
  await app.link(/^winter/).click();
  await app.sees('It may be heard from Jan 1, 2999');
  await page.goto(`${server.address}#/guardianship/consent`);
  await app.button('After a death: Ann').click();
  await pick(app, 'Hold');
  await app.isAccessible();
  await app.button('Place the hold').click();
  await app.button('Done').click();
  await until(async () => !/Ann/.test(await page.locator('main').innerText()));
  await app.link('Circles').click();
  await app.sees('On hold: Ann');

  await app.link('Backup').click();
  await app.button('Choose where to back up').click();
  await app.chooseFolder(stick);
  await app.button('Back up again').waitFor();
  await app.button('Check now').click();
  await app.sees('All is well');
  await using elsewhere = await startServer();
  await page.goto(elsewhere.address);
  await app.button('Restore from a backup').click();
  await app.chooseFolder(stick);
  await app.link(/^winter/).waitFor();
  await signIn(app);
  await app.go('Guardianship');
  await app.button('Lift the hold').click();
  await inDialog(app, 'Lift the hold').click();
  await until(async () => (await elsewhere.call('GET', 'recordings')).length === 2);
});
