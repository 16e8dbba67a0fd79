/** Opens the app in Electron, or in the browser where Electron cannot be had or cannot start. */
import { spawnSync } from 'node:child_process';
import { main } from '../cli/main.ts';

/** The package downloads Electron's binary the first time that it is asked for its path. */
function findElectron(): string | undefined {
  const { status, stdout } = spawnSync(process.execPath, ['--print', "require('electron')"], { encoding: 'utf8' });
  return status === 0 ? stdout.trim().split('\n').at(-1) : undefined;
}

const electron = findElectron();
const began = Date.now();
// Some editors' terminals set this, and Electron would then run as plain Node.
const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
const ran = electron ? spawnSync(electron, ['.'], { stdio: 'inherit', env }) : undefined;
const failedAtOnce = ran?.status !== 0 && ran?.signal !== 'SIGINT' && Date.now() - began < 10_000;
if (failedAtOnce) {
  console.error(`Electron could not be ${electron ? 'started' : 'downloaded'}, so Voicekeep opens in the browser.`);
  await main(['node', 'voicekeep', 'serve', '--open']);
} else process.exitCode = ran?.status ?? 1;
