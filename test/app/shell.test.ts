/** What can be checked of the Electron shell without Electron. */
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { applicationMenu } from '../../electron/menu.ts';
import { home, isOurs, mayHave } from '../../electron/policy.ts';
import fr from '../../resources/locales/fr.json' with { type: 'json' };
import { newFolder } from '../formats/elan-files.ts';

test('grants the microphone to our own page, and nothing else to anyone', () => {
  assert.ok(mayHave('media', `${home}#/record`, ['audio']) && mayHave('media', 'voicekeep://app', ['audio']));
  const refused = [
    mayHave('media', home, ['audio', 'video']),
    mayHave('media', home, []),
    mayHave('media', home, [undefined]),
    mayHave('media', 'https://app/', ['audio']),
    mayHave('geolocation', home, ['audio']),
    ...['voicekeep://app.example/', 'voicekeep://app@other/', 'file:///app', undefined].map(isOurs),
  ];
  assert.ok(refused.every((allowed) => !allowed));
});

test('every menu item is in the language of the window', () => {
  const items = applicationMenu(fr, () => {}).flatMap((menu) =>
    menu.submenu ? [menu, ...(menu.submenu as (typeof menu)[])] : [],
  );
  const labels = items.filter(({ type }) => type !== 'separator').map(({ label }) => label!);
  assert.ok(labels.length > 15 && labels.every((label) => Object.values(fr).includes(label)));
});

test('`npm start` falls back to the browser, with one line, when Electron cannot start', {
  skip: process.platform !== 'linux',
}, async (t) => {
  const folder = newFolder();
  writeFileSync(join(folder, 'electron'), '#!/bin/sh\nexit 1\n', { mode: 0o755 });
  const env = { PATH: process.env.PATH, HOME: folder, ELECTRON_OVERRIDE_DIST_PATH: folder, BROWSER: 'true' };
  const child = spawn(process.execPath, ['scripts/start.ts'], { cwd: join(import.meta.dirname, '../..'), env });
  t.after(() => child.kill());
  const [[said], [address]] = await Promise.all(
    [child.stderr, child.stdout].map((stream) => once(createInterface(stream), 'line')),
  );
  assert.equal(said, 'Electron could not be started, so Voicekeep opens in the browser.');
  assert.match(await (await fetch(address)).text(), /<title>Voicekeep/);
});
