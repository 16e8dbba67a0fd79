import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { modelsHome } from './home.ts';
import { knownBases } from './known-bases.ts';
import { licenceIn, modelCard } from './model-card.ts';
import { folderOn, isHubName, knownManifest } from './shelf.ts';

/** As its publisher states it, with no network. `name` is a hub name or a folder. */
export function licenceOf(name: string): string {
  const card = join(name, modelCard);
  if (existsSync(card)) return licenceIn(readFileSync(card, 'utf8'));
  const manifest = isHubName(name) ? knownManifest(name, folderOn(modelsHome(), name)) : undefined;
  return manifest?.licence ?? knownBases.find((known) => known.name === name)?.licence ?? licenceIn('');
}
