/** The base models as an installer carries them. */
import { copyFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { getModel } from '../../core/base-models/get.ts';
import { filesNeeded, type Need } from '../../core/base-models/manifest.ts';
import { folderOn, knownManifest } from '../../core/base-models/shelf.ts';
import type { Watch } from '../../native-models/progress.ts';
import { Checkpoint } from '../../native-models/weights/checkpoint.ts';
import { writeCompact } from '../../native-models/weights/compact.ts';
import { isWeights } from '../../native-models/weights/file-names.ts';

/** Checks or downloads the original, and puts a compact copy of it on `shelf`, file for file. */
export async function packModel({ name, ...need }: { name: string } & Need, shelf: string, watch: Watch = {}) {
  const original = await getModel(name, need, watch);
  const checkpoint = new Checkpoint(original);
  const folder = folderOn(shelf, name);
  mkdirSync(folder, { recursive: true });
  for (const { name: file } of filesNeeded(knownManifest(name, original)!, need)) {
    if (isWeights(file)) writeCompact(checkpoint, checkpoint.namesIn(file), join(folder, file));
    else copyFileSync(join(original, file), join(folder, file));
  }
  return folder;
}
