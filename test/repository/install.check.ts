/** Installs the last commit in each way a user might. It is slow, so `npm test` leaves it to CI. */
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { after, before, describe, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';

const root = join(import.meta.dirname, '../..');
const scratch = mkdtempSync(join(tmpdir(), 'voicekeep-'));
const clone = join(scratch, 'clone');
const tarball = join(scratch, 'packed');

// A user does not have this checkout's tools, npm's variables or a way round the CUDA download.
const usersPath = process.env.PATH!.split(delimiter).filter((folder) => !folder.includes('node_modules'));
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(npm_|ONNXRUNTIME_|NODE_TEST)/.test(name))),
  PATH: [dirname(process.execPath), ...usersPath].join(delimiter),
  VOICEKEEP_MODELS: join(scratch, 'models'),
  ORT_DISABLE_TELEMETRY: '1',
  npm_config_audit: 'false',
  npm_config_update_notifier: 'false',
};

async function run(cwd: string, command: string, ...args: string[]): Promise<string> {
  return (await promisify(execFile)(command, args, { cwd, env })).stdout;
}

before(() => run(scratch, 'git', 'clone', root, clone));
after(() => rmSync(scratch, { recursive: true, force: true }));

async function pack(): Promise<string> {
  mkdirSync(tarball);
  await run(clone, 'npm', 'pack', '--pack-destination', tarball);
  return join(tarball, readdirSync(tarball)[0]!);
}

let packed: Promise<string> | undefined;
const sources = {
  'npm pack': () => (packed ??= pack()),
  'a git URL': async () => `git+${pathToFileURL(clone)}`,
};

async function firstPage(command: string): Promise<string> {
  const server = spawn(command, ['serve'], { env: { ...env, VOICEKEEP_HOME: scratch } });
  using _ = { [Symbol.dispose]: () => server.kill() };
  const [address] = await once(createInterface(server.stdout), 'line');
  return (await fetch(address)).text();
}

const loadsItsParts = `
  require('onnxruntime-node');
  require('better-sqlite3-multiple-ciphers')(':memory:');
  require.resolve('#resources/silero-vad/LICENSE');`;

// Side by side, since an install spends much of its time waiting for the disk and the registry.
describe('the package', { concurrency: true }, () => {
  for (const [source, spec] of Object.entries(sources)) {
    for (const global of [true, false]) {
      test(`runs when installed ${global ? 'globally' : 'in another project'} from ${source}`, async () => {
        const place = mkdtempSync(join(scratch, 'ŋ place '));
        if (!global) writeFileSync(join(place, 'package.json'), '{}');
        await run(place, 'npm', 'install', ...(global ? ['--global', '--prefix', place] : []), await spec());

        const command = join(place, global ? 'bin' : 'node_modules/.bin', 'voicekeep');
        assert.match(await run(scratch, command, 'models'), /^No base models/);
        await run(join(place, global ? 'lib' : '', 'node_modules/voicekeep'), 'node', '--eval', loadsItsParts);
        assert.match(await firstPage(command), /<title>Voicekeep/);
        const files = readdirSync(place, { recursive: true, encoding: 'utf8' });
        assert.ok(!files.some((file) => file.endsWith('providers_cuda.so')));
        rmSync(place, { recursive: true });
      });
    }
  }
});
