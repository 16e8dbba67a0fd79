/** Runs a packed app where Electron cannot be had: its own files, on Node, with `electron` replaced. */
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { registerHooks } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { extractAll } from '@electron/asar';

const resourcesPath = process.argv[2]!;
// Away from the checkout, where a package that was left out would still be found.
const app = mkdtempSync(join(tmpdir(), 'voicekeep app '));
process.once('exit', () => rmSync(app, { recursive: true }));
extractAll(join(resourcesPath, 'app.asar'), app);

Object.assign(process, { resourcesPath });
const electron = import.meta.resolve('./electron.ts');
registerHooks({
  resolve: (specifier, context, next) => next(specifier === 'electron' ? electron : specifier, context),
});
await import(pathToFileURL(join(app, JSON.parse(readFileSync(join(app, 'package.json'), 'utf8')).main)).href);
