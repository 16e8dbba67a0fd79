// Builds dist/: the window, and with no argument the compiled sources too, which the package and Electron run.
import { execSync } from 'node:child_process';
import { readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';

const run = (command) => execSync(command, { stdio: ['ignore', process.stderr, process.stderr] });
const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

function windowIsStale() {
  const built = modified('dist/window/index.html');
  const sources = ['renderer', 'resources', 'core', 'native-models'].flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((name) => join(folder, name)),
  );
  return [...sources, 'package-lock.json'].some((path) => modified(path) > built);
}

if (process.argv[2] !== 'window') {
  rmSync('dist', { recursive: true, force: true });
  run('tsc --noCheck');
}
if (windowIsStale()) run('vite build --config renderer/vite.config.ts');
