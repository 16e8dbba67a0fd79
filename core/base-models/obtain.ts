import { existsSync, readdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Watch } from '../../native-models/progress.ts';
import { weightsAmong } from '../../native-models/weights/file-names.ts';
import { Problem } from '../problem.ts';
import { modelsHome } from './home.ts';
import { configFile, filesNeeded, type Need } from './manifest.ts';
import { folderOn, isHubName, isThere, knownManifest } from './shelf.ts';

/**
 * The folder that holds a base model's config and weights, downloaded first if it must be.
 * `name` is a hub name or a folder, which is used in place.
 */
export async function obtainModel(name: string, need: Need, watch: Watch = {}): Promise<string> {
  const own = requireModelName(name);
  if (own) return own;
  if (isAtHand(name, need)) return folderOn(modelsHome(), name);
  const { getModel } = await import('./get.ts');
  return getModel(name, need, watch);
}

/** Throws unless it is a hub name or a model's folder. Gives the folder's full path. */
export function requireModelName(name: string): string | undefined {
  if (statSync(name, { throwIfNoEntry: false })?.isDirectory()) return ownFolder(name);
  if (isHubName(name)) return undefined;
  throw new Problem(`${name}: this is neither a folder nor a model's name, such as openai/whisper-small`);
}

/** Whether a model can be used with no download. */
export function isAtHand(name: string, need: Need): boolean {
  if (statSync(name, { throwIfNoEntry: false })?.isDirectory()) return true;
  const folder = folderOn(modelsHome(), name);
  const manifest = isHubName(name) && knownManifest(name, folder);
  return !!manifest && filesNeeded(manifest, need).every((file) => isThere(folder, file));
}

function ownFolder(folder: string): string {
  const [weights] = weightsAmong(readdirSync(folder));
  if (!weights || !(weights.endsWith('.pt') || existsSync(join(folder, configFile)))) {
    throw new Problem(
      `${folder}: this is not a model's folder. It needs ${configFile} and a .safetensors file or pytorch_model.bin`,
    );
  }
  return resolve(folder);
}
