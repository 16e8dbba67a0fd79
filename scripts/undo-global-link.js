// To build a package from a git URL, npm runs `npm install` in a temporary clone. Under `npm install --global` that
// inner run inherits the flag, so it links the clone where the package is about to go, and the link is left dangling.
// This puts the empty folder back. It is safe because package.json bundles one dependency: npm unpacks a package that
// has a bundle before any other, so nothing is being written to the folder meanwhile.
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

const { _PACOTE_NO_PREPARE_: buildingFromGit, npm_config_global_prefix: prefix, npm_package_name: name } = process.env;

if (buildingFromGit && prefix) {
  const destination = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', name);
  if (existsSync(destination) && realpathSync(destination) === process.cwd()) {
    unlinkSync(destination);
    mkdirSync(destination);
  }
}
