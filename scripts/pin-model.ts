// Adds models to core/base-models/catalogue.json:  node scripts/pin-model.ts openai/whisper-base ...
// Each is downloaded whole and checked against the hub's checksums, so that its groups' checksums can be trusted.
// A pinned model keeps its revision for good, since projects have learned on those weights.
import { readFileSync, writeFileSync } from 'node:fs';
import { mkdtempDisposable } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { watch } from '../cli/terminal.ts';
import { hubSource } from '../core/base-models/hub-source.ts';
import { transfer } from '../core/base-models/transfer.ts';
import { groupedManifest } from './grouped-manifest.ts';

const path = new URL('../core/base-models/catalogue.json', import.meta.url);
const catalogue = JSON.parse(readFileSync(path, 'utf8'));

for (const name of process.argv.slice(2)) {
  if (name in catalogue) throw new Error(`${name} is pinned already`);
  await using scratch = await mkdtempDisposable(join(tmpdir(), 'voicekeep-'));
  using hub = hubSource(name, watch);
  const manifest = await hub.describe();
  await transfer({ name, manifest, files: manifest.files, folder: scratch.path }, hub, watch);
  catalogue[name] = await groupedManifest(name, manifest, scratch.path);
  writeFileSync(path, `${JSON.stringify(catalogue, null, 2)}\n`);
}
