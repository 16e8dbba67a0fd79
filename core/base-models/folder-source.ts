/** A model on a disk or stick: a plain Hugging Face download, or another laptop's models folder. */
import { createReadStream, existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Watch } from '../../native-models/progress.ts';
import { weightsAmong } from '../../native-models/weights/file-names.ts';
import { explain, Problem } from '../problem.ts';
import { checksumOf } from './checksum.ts';
import { configFile, type Manifest, type ModelFile, otherFiles, pinnedManifest, weightsFile } from './manifest.ts';
import { licenceIn, modelCard } from './model-card.ts';
import { folderOn, isPlainName, isThere, knownManifest } from './shelf.ts';
import type { Source } from './source.ts';

export function folderSource(name: string, root: string, watch: Watch): Source {
  const folder = findModel(name, root);
  const has = (file: string) => existsSync(join(folder, file));
  return {
    verb: 'Copying',
    place: folder,
    describe: async () => knownManifest(name, folder) ?? (await describeDownload(name, folder, watch)),
    // Without the original there is nothing to cut from, and reading then names the group that is missing.
    hasGroup: (file) => has(file) || !has(weightsFile),
    async *read(_revision, file, start, end) {
      const path = join(folder, file);
      try {
        if (statSync(path).size < end) throw new Problem(`${path}: the file is cut short, or is not from ${name}`);
        if (start < end) yield* createReadStream(path, { start, end: end - 1, highWaterMark: 1 << 20 });
      } catch (error) {
        throw new Problem(explain(error, path));
      }
    },
    [Symbol.dispose]() {},
  };
}

function findModel(name: string, root: string): string {
  if (!existsSync(root)) throw new Problem(`${root}: no such folder. Check that the stick is plugged in`);
  const places = [folderOn(root, name), join(root, name), join(root, basename(name))];
  // The folder may be the download itself, but then its name does not say of which model.
  const config = pinnedManifest(name)?.files.find((file) => file.name === configFile);
  if (!config || isThere(root, config)) places.push(root);
  const folder = places.find((place) =>
    [configFile, `${basename(name)}.pt`].some((file) => existsSync(join(place, file))),
  );
  if (!folder) throw new Problem(`${root}: ${name} is not in this folder`);
  return folder;
}

async function describeDownload(name: string, folder: string, watch: Watch): Promise<Manifest> {
  const names = readdirSync(folder).filter(isPlainName);
  const weights = weightsAmong(names);
  if (!weights.length)
    throw new Problem(`${folder}: there is no .safetensors file or pytorch_model.bin in this folder`);
  watch.onNotice?.(`${folder}: Voicekeep has no checksums for ${name}, so it takes these files as they are`);
  const files: ModelFile[] = [];
  const config = names.includes(configFile) ? readFileSync(join(folder, configFile), 'utf8') : '';
  const wanted = [configFile, ...weights, ...otherFiles(config)];
  for (const file of names.filter((file) => wanted.includes(file))) {
    const path = join(folder, file);
    files.push({ name: file, bytes: statSync(path).size, checksum: await checksumOf(path) });
  }
  const card = names.includes(modelCard) ? readFileSync(join(folder, modelCard), 'utf8') : '';
  return { revision: 'main', licence: licenceIn(card), files };
}
