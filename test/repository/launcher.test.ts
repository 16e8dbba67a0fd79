import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempDisposableSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';

const root = join(import.meta.dirname, '../..');

test('says in one line that Node is too old', () => {
  const oldNode = 'data:text/javascript,Object.defineProperty(process.versions, "node", { value: "20.1.0" })';
  const { status, stdout, stderr } = spawnSync(process.execPath, ['--import', oldNode, 'cli/voicekeep.js'], {
    cwd: root,
    encoding: 'utf8',
  });
  assert.deepEqual({ status, stdout }, { status: 1, stdout: '' });
  assert.match(stderr, /^voicekeep: needs Node 26 or later, and this is Node 20.1.0.*\n$/);
});

test('under npm run, takes paths from where the command was typed, and prints only its own output', () => {
  using elsewhere = mkdtempDisposableSync(join(realpathSync(tmpdir()), 'voicekeep-'));
  const { stdout } = spawnSync(`npm --prefix "${root}" run -s voicekeep -- models`, {
    cwd: elsewhere.path,
    env: { ...process.env, VOICEKEEP_MODELS: 'nearby' },
    shell: true,
    encoding: 'utf8',
  });
  assert.ok(stdout.startsWith(`No base models in ${join(elsewhere.path, 'nearby')} `), stdout);
});
