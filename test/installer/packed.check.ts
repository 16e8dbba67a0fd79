/** Has electron-builder pack the app around a stand-in for Electron, and runs what it packed. For Linux. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { before, test } from 'node:test';
import { build } from 'electron-builder';
import { newFolder } from '../formats/elan-files.ts';
import { checkContents } from './contents.ts';
import { launch } from './launch.ts';
import { wholeLoop } from './whole-loop.ts';

const output = newFolder();
const executable = join(output, 'linux-unpacked/voicekeep');

before(async () => {
  const electronDist = newFolder();
  const start = join(import.meta.dirname, 'stand-in/start.ts');
  // As Electron comes: the mark that they are found by, version 1, and 8 fuses.
  const fuses = 'dL7pKGdnNz796PbbjQWNKmHXBZaB9tsX\x01\x0810110001';
  const script = `#!/bin/sh\nexec "${process.execPath}" "${start}" "$(dirname "$0")/resources" "$@"\n${fuses}`;
  writeFileSync(join(electronDist, 'electron'), script, { mode: 0o755 });
  await build({ linux: ['dir'], publish: 'never', config: { electronDist, directories: { output } } });
});

test('the packed files', (t) => checkContents(t, executable));

test('the packed app', async (t) => {
  const home = newFolder();
  await using app = await launch(executable, home);
  await wholeLoop(t, app, home);
  await app.close();
});
