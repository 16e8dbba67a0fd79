/** Puts base models on a shelf: from the hub or a stick into the models home, and from there onto a stick. */
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Watch } from '../../native-models/progress.ts';
import { explain, Problem } from '../problem.ts';
import { isIntact } from './checksum.ts';
import { defaultCommunityBase, defaultContactModel } from './defaults.ts';
import { folderSource } from './folder-source.ts';
import { modelsHome } from './home.ts';
import { hubSource } from './hub-source.ts';
import { lockFolder } from './lock.ts';
import { filesNeeded, type Manifest, type ModelFile, type Need } from './manifest.ts';
import { folderOn, isHubName, isThere, keepManifest, knownManifest, type ShelvedModel } from './shelf.ts';
import type { Source } from './source.ts';
import { transfer } from './transfer.ts';

/** What `names` stand for. None means both defaults, and then `layers` is the community base's alone. */
export function modelsWanted(names: string[], layers?: number): ({ name: string } & Need)[] {
  const base = { ...defaultCommunityBase, encoderLayers: layers ?? defaultCommunityBase.encoderLayers };
  if (names.length === 0) return [base, defaultContactModel];
  return names.map((name) => (name === base.name ? base : { name, encoderLayers: layers }));
}

/** Checks the files that are here, and gets the missing and the damaged from the hub, or from the folder `from`. */
export async function getModel(name: string, need: Need, watch: Watch, from?: string): Promise<string> {
  if (!isHubName(name)) throw new Problem(`${name}: this is not a model's name, such as openai/whisper-small`);
  const open = () => (from === undefined ? hubSource(name, watch) : folderSource(name, from, watch));
  return shelve(modelsHome(), name, (manifest) => filesNeeded(manifest, need), open, watch);
}

/** Copies as much of a model as the models home holds. */
export function copyModel({ name, files }: ShelvedModel, to: string, watch: Watch): Promise<string> {
  const held = (manifest: Manifest) => manifest.files.filter((file) => files.some((own) => own.name === file.name));
  return shelve(to, name, held, () => folderSource(name, modelsHome(), watch), watch);
}

async function shelve(
  shelf: string,
  name: string,
  choose: (manifest: Manifest) => ModelFile[],
  openSource: () => Source,
  watch: Watch,
): Promise<string> {
  const folder = folderOn(shelf, name);
  // Opened only when something is missing, so that a model can be checked offline.
  let source: Source | undefined;
  const from = () => (source ??= openSource());
  try {
    const described = knownManifest(name, folder) ?? (await from().describe());
    mkdirSync(folder, { recursive: true });
    using _lock = await lockFolder(folder, name, watch);
    // Whoever held the lock before may have settled on another revision.
    const kept = knownManifest(name, folder);
    if (!kept) keepManifest(folder, described);
    const manifest = kept ?? described;

    const files: ModelFile[] = [];
    for (const file of choose(manifest)) {
      watch.signal?.throwIfAborted();
      const path = join(folder, file.name);
      if (isThere(folder, file) && (await isIntact(path, file))) continue;
      rmSync(path, { force: true });
      files.push(file);
    }
    if (files.length > 0) await transfer({ name, manifest, files, folder }, from(), watch);
    return folder;
  } catch (error) {
    watch.signal?.throwIfAborted();
    throw new Problem(explain(error, (error as NodeJS.ErrnoException).path ?? folder), { cause: error });
  } finally {
    source?.[Symbol.dispose]();
  }
}
