// Builds dist/: the window, and with no argument the compiled sources too, which the package and Electron run.
import { execSync } from 'node:child_process';
import { readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const run = (command) => execSync(command, { stdio: ['ignore', process.stderr, process.stderr] });
const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** A folder's own time tells of a file that was removed from it. */
function isStale(result, folders) {
  const sources = [...folders, 'core', 'native-models', 'resources'].flatMap((folder) => [
    folder,
    ...readdirSync(folder, { recursive: true }).map((name) => join(folder, name)),
  ]);
  const built = modified(result);
  return [...sources, 'tsconfig.json', 'package-lock.json'].some((path) => modified(path) > built);
}

// Packing, and installing from git, each ask for two builds in a row.
const compiled = 'dist/.compiled';
if (process.argv[2] !== 'window' && isStale(compiled, ['cli', 'electron'])) {
  rmSync('dist', { recursive: true, force: true });
  run('tsc --noCheck');
  writeFileSync(compiled, '');
}
if (isStale('dist/window/index.html', ['renderer'])) run('vite build --config renderer/vite.config.ts');
