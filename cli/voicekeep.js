#!/usr/bin/env node
// Node 10 must be able to parse this file in order to be told it is too old: no static import, no import.meta, no `?.`.

function start() {
  const { existsSync, realpathSync } = process.getBuiltinModule('node:fs');
  const { join } = process.getBuiltinModule('node:path');
  const { directory } = process.getBuiltinModule('node:module').enableCompileCache();
  // For the app's worker processes, of which there is one for each task.
  if (directory && !process.env.NODE_COMPILE_CACHE) process.env.NODE_COMPILE_CACHE = directory;

  // `npm run` moves to the package's folder, but the user's paths are relative to where they typed the command.
  const root = join(realpathSync(process.argv[1]), '..', '..');
  const { INIT_CWD, npm_lifecycle_event } = process.env;
  if (npm_lifecycle_event === 'voicekeep' && INIT_CWD && process.cwd() === root) process.chdir(INIT_CWD);

  // Node does not strip types under node_modules, so the package holds compiled code and no sources.
  const isCheckout = existsSync(join(root, 'cli', 'main.ts'));
  import(isCheckout ? './main.ts' : '../dist/cli/main.js').then(({ main }) => main(process.argv));
}

if (Number.parseInt(process.versions.node, 10) >= 26) {
  start();
} else {
  console.error(`voicekeep: needs Node 26 or later, and this is Node ${process.versions.node}. Get it from nodejs.org`);
  process.exitCode = 1;
}
