import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { checksum } from '../../core/project/checksum.ts';
import { listRecordings, openRecording } from '../../core/project/recordings.ts';
import { readSegments } from '../../core/project/segments.ts';
import { elanFile, type Row } from '../formats/elan-files.ts';
import { wav, workspace } from '../project/workspace.ts';

const command = join(import.meta.dirname, '../../cli/voicekeep.js');

test('init, import, list, export and convert work together, and a bad file fails only itself', () => {
  using space = workspace();
  const run = (...args: string[]) =>
    spawnSync(process.execPath, [command, ...args], { cwd: space.folder, encoding: 'utf8' });
  space.put('in/récit 1.wav', wav());
  space.put('in/récit 1.eaf', elanFile([{ id: 'tx', speaker: 'Ann', rows: [[0, 12_000, 'hello']] }]));
  space.put('in/broken.eaf', '<ANNOTATION_DOCUMENT>');

  assert.equal(run('init', 'p', '--language', 'Blorp', '--contact', 'fr').status, 0);
  const { status, stdout, stderr } = run('import', 'p', 'in');
  assert.equal(status, 1);
  assert.match(stdout, /Ann: transcription "tx"/);
  assert.match(stderr, /^voicekeep: in.broken\.eaf: the XML is broken.*\n/);
  assert.match(run('list', 'p').stdout, /0\.3 +0\.2 +0\.0 +récit 1\n/);
  assert.equal(run('export', 'p', '--format', 'txt', '--out', 'out').status, 0);
  assert.equal(readFileSync(join(space.folder, 'out/récit 1.txt'), 'utf8'), 'hello\n');
  assert.equal(JSON.parse(run('convert', 'in/récit 1.eaf', '--format', 'json').stdout).segments[0].end, 12);
});

test('an import that is killed leaves the project whole, and the next one finishes it', async () => {
  using space = workspace();
  const { vault, folder } = space.project;
  const [files, perFile] = [16, 300];
  for (let take = 0; take < files; take++) {
    const rows = Array.from({ length: perFile }, (_, i): Row => [i * 50, i * 50 + 40, `take ${take} line ${i}`]);
    space.put(`in/${take}.wav`, wav(take));
    space.put(`in/${take}.eaf`, elanFile([{ id: 'tx', rows }]));
  }

  for (const delay of [0, 4, 9, 15, 22]) {
    const child = spawn(process.execPath, [command, 'import', folder, join(space.folder, 'in')]);
    const closed = once(child, 'close');
    const working = new Promise((resolve) => child.stdout.on('data', (text) => /added/.test(text) && resolve(null)));
    await Promise.race([working, closed]);
    await setTimeout(delay);
    child.kill('SIGKILL');
    await closed;

    assert.equal(vault.db.pragma('integrity_check', { simple: true }), 'ok');
    for (const { id, sha256 } of listRecordings(vault)) {
      using audio = openRecording(vault, id);
      assert.equal(checksum(audio), sha256);
      assert.ok([0, perFile].includes(readSegments(vault, id).length));
    }
  }

  assert.deepEqual((await space.bring(join(space.folder, 'in'))).failures, []);
  assert.deepEqual(['recordings', 'revisions'].map(space.count), [files, files * perFile]);
});
