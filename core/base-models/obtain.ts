import { existsSync, readdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Watch } from '../../native-models/progress.ts';
import { weightsAmong } from '../../native-models/weights/file-names.ts';
import { Problem } from '../problem.ts';
import { modelsHome, packedShelf } from './home.ts';
import { configFile, filesNeeded, type Need, pinnedManifest, totalBytes } from './manifest.ts';
import { folderOn, isHubName, isThere, knownManifest } from './shelf.ts';

/**
 * The folder that holds a base model's config and weights, downloaded first if it must be.
 * `name` is a hub name or a folder, which is used in place.
 */
export async function obtainModel(name: string, need: Need, watch: Watch = {}): Promise<string> {
  const own = requireModelName(name);
  if (own) return own;
  const here = folderAtHand(name, need);
  if (here) return here;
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
  return isHubName(name) && !!folderAtHand(name, need);
}

/** What a download would fetch, or 0 for a model whose size is not known beforehand. */
export function bytesToGet(name: string, need: Need): number {
  const manifest = pinnedManifest(name);
  const folder = folderOn(modelsHome(), name);
  return manifest ? totalBytes(filesNeeded(manifest, need).filter((file) => !isThere(folder, file))) : 0;
}

/** Of a download and an installer's copy, the one with more of the model, since deep learning looks above the cut. */
function folderAtHand(name: string, need: Need): string | undefined {
  const folder = folderOn(modelsHome(), name);
  const manifest = knownManifest(name, folder);
  if (!manifest) return undefined;
  const copies = [{ folder, files: manifest.files.filter((file) => isThere(folder, file)) }];
  const shelf = packedShelf();
  if (shelf) {
    const packed = folderOn(shelf, name);
    copies.push({ folder: packed, files: manifest.files.filter((file) => existsSync(join(packed, file.name))) });
  }
  const enough = copies.filter(({ files }) => filesNeeded(manifest, need).every((file) => files.includes(file)));
  return enough.sort((a, b) => b.files.length - a.files.length)[0]?.folder;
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
