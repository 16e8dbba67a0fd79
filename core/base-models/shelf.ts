/** A shelf is a folder of base models, each in `owner--name`: the models home, or a copy of it on a stick. */
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { writeWholeFile } from '../../native-models/whole-file.ts';
import { Problem } from '../problem.ts';
import { filesNeeded, type Manifest, type ModelFile, pinnedManifest, totalBytes } from './manifest.ts';

const manifestFile = 'manifest.json';

export interface ShelvedModel {
  name: string;
  manifest: Manifest;
  /** Those of the manifest's files that are there. */
  files: ModelFile[];
  bytes: number;
  /** All of it, the encoder up to some layer, or too little to use. */
  holds: 'whole' | { encoderLayers: number } | 'unfinished';
}

export function isHubName(name: string): boolean {
  return /^\w[\w.-]*\/\w[\w.-]*$/.test(name) && !name.includes('--');
}

export function folderOn(shelf: string, name: string): string {
  return join(shelf, name.replace('/', '--'));
}

/** A file gets its name only once its checksum has passed, so its size is enough to know it by. */
export function isThere(folder: string, file: ModelFile): boolean {
  return statSync(join(folder, file.name), { throwIfNoEntry: false })?.size === file.bytes;
}

/** The catalogue's manifest, or for any other model the one kept in its folder. */
export function knownManifest(name: string, folder: string): Manifest | undefined {
  const path = join(folder, manifestFile);
  return pinnedManifest(name) ?? (existsSync(path) ? readManifest(path) : undefined);
}

export function keepManifest(folder: string, manifest: Manifest): void {
  writeWholeFile(join(folder, manifestFile), [JSON.stringify(manifest, null, 2)]);
}

/** Names that come from a server or a stick must not reach outside the model's folder. */
export function isPlainName(name: unknown): name is string {
  return typeof name === 'string' && /^\w[\w.-]*$/.test(name);
}

// Checked by hand: loading zod would take longer than all the rest of finding a model.
function readManifest(path: string): Manifest {
  const text = readFileSync(path, 'utf8');
  const isFile = ({ name, bytes, checksum }: ModelFile) =>
    isPlainName(name) && Number.isSafeInteger(bytes) && bytes >= 0 && typeof checksum === 'string';
  try {
    const manifest: Manifest = JSON.parse(text);
    if (isPlainName(manifest.revision) && manifest.files.length > 0 && manifest.files.every(isFile)) return manifest;
  } catch {
    // Not JSON, or not of this shape: the same advice holds.
  }
  throw new Problem(`${path}: this list of the model's files is damaged. Delete its folder and get the model again`);
}

export function modelsOn(shelf: string): ShelvedModel[] {
  const names = existsSync(shelf) ? readdirSync(shelf).map((folder) => folder.replace('--', '/')) : [];
  return names
    .filter(isHubName)
    .sort()
    .flatMap((name) => {
      const folder = folderOn(shelf, name);
      const manifest = knownManifest(name, folder);
      const files = manifest?.files.filter((file) => isThere(folder, file)) ?? [];
      if (!manifest || files.length === 0) return [];
      return { name, manifest, files, bytes: totalBytes(files), holds: extent(manifest, files) };
    });
}

function extent(manifest: Manifest, files: ModelFile[]): ShelvedModel['holds'] {
  if (files.length === manifest.files.length) return 'whole';
  const layers = manifest.grouped ? manifest.files.filter(({ name }) => name.startsWith('layer-')).length : 0;
  for (let encoderLayers = layers; encoderLayers > 0; encoderLayers--) {
    if (filesNeeded(manifest, { encoderLayers }).every((file) => files.includes(file))) return { encoderLayers };
  }
  return 'unfinished';
}
