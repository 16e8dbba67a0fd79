// Installs a checkout's dependencies, unless they are in place. It is JavaScript, so that npm can tell an old Node so.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const root = new URL('..', import.meta.url);

function packagesIn(lockfile) {
  return JSON.parse(readFileSync(new URL(lockfile, root), 'utf8')).packages;
}

function isSetUp() {
  // npm writes its record last, so a killed install has none.
  const record = 'node_modules/.package-lock.json';
  if (!existsSync(new URL(record, root))) return false;
  const installed = packagesIn(record);
  return Object.entries(packagesIn('package-lock.json')).every(([path, { version, optional }]) =>
    installed[path] ? installed[path].version === version : optional || path === '',
  );
}

if (!isSetUp()) {
  console.error('Installing dependencies with npm ci');
  // The flags undo what an outer `npm install --global` or `npm pack --dry-run` leaves in the environment.
  const { status } = spawnSync('npm ci --include=dev --global=false --dry-run=false --loglevel=error', {
    cwd: root,
    shell: true,
    stdio: ['ignore', process.stderr, process.stderr],
    // npm before 11.19 may ignore allowScripts, and ONNX Runtime would then download CUDA libraries.
    env: { ...process.env, ONNXRUNTIME_NODE_INSTALL: 'skip' },
  });
  if (status !== 0) {
    console.error('The dependencies could not be installed. Check for Node 26 and a connection, then run: npm ci');
    process.exitCode = 1;
  }
}
