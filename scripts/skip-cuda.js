// On Linux x64, onnxruntime-node's postinstall downloads CUDA libraries from outside the npm registry, and fails the
// whole install when it cannot. Voicekeep does not use them. npm ignores a dependency's allowScripts and .npmrc, but it
// runs every preinstall before any postinstall, so this one turns that download from the default into an opt-in.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

const optIn = "process.env.ONNXRUNTIME_NODE_INSTALL ||= 'skip'; // added by voicekeep's preinstall\n";

const installer = createRequire(import.meta.url)
  .resolve.paths('onnxruntime-node')
  .map((folder) => join(folder, 'onnxruntime-node', 'script', 'install.js'))
  .find(existsSync);

// A checkout has allowScripts, and runs this before or after its dependencies' scripts, depending on the npm.
const isCheckout = existsSync(new URL('set-up.js', import.meta.url));

if (installer && !isCheckout) {
  const script = readFileSync(installer, 'utf8');
  if (!script.includes(optIn)) writeFileSync(installer, script.replace("'use strict';\n", `$&${optIn}`));
}
