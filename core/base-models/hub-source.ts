/** A model on the Hugging Face hub, or on the mirror that HF_ENDPOINT names. */
import { text } from 'node:stream/consumers';
import { z } from 'zod';
import type { Watch } from '../../native-models/progress.ts';
import { isWeights } from '../../native-models/weights/file-names.ts';
import { Problem } from '../problem.ts';
import { configFile, type Manifest, type ModelFile, otherFiles, weightsFile } from './manifest.ts';
import { licenceIn, modelCard } from './model-card.ts';
import { Refusal, RemoteFile } from './remote-file.ts';
import { isPlainName } from './shelf.ts';
import type { Source } from './source.ts';

const indexSchema = z.object({ weight_map: z.record(z.string(), z.string().refine(isPlainName).refine(isWeights)) });

export function hubSource(name: string, watch: Watch): Source {
  const byStick =
    `run "voicekeep models get ${name}" and "voicekeep models copy STICK" on a connected computer, ` +
    `then "voicekeep models get ${name} --from STICK" on this one`;
  if (!['', '0', undefined].includes(process.env.VOICEKEEP_OFFLINE)) {
    throw new Problem(
      `${name}: this model is not here and VOICEKEEP_OFFLINE is set. To bring it by USB stick, ${byStick}`,
    );
  }
  const endpoint = (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '');
  const place = URL.parse(endpoint)?.host;
  if (!place) throw new Problem(`HF_ENDPOINT: ${endpoint} is not a web address`);

  const opened = new Map<string, RemoteFile>();
  function remote(revision: string, file: string): RemoteFile {
    const url = `${endpoint}/${name}/resolve/${revision}/${file}`;
    return opened.getOrInsertComputed(url, () => new RemoteFile(url, watch));
  }

  function failure(error: unknown, file: string): unknown {
    if (error instanceof Problem) return error;
    if (error instanceof Refusal) return new Problem(`${name}: ${place} will not give ${file} (${error.message})`);
    const { message, cause } = error as Error & { cause?: NodeJS.ErrnoException };
    const reason = cause?.code ?? message;
    return new Problem(`${name}: the download from ${place} failed (${reason}). Try again to carry on, or ${byStick}`);
  }

  async function* read(revision: string, file: string, start: number, end: number) {
    try {
      yield* remote(revision, file).read(start, end);
    } catch (error) {
      throw failure(error, file);
    }
  }

  async function find(revision: string, file: string) {
    const facts = await remote(revision, file)
      .facts()
      .catch((error) => Promise.reject(failure(error, file)));
    if (!facts) return undefined;
    if (!/^([0-9a-f]{40}|[0-9a-f]{64})$/.test(facts.etag) || !Number.isSafeInteger(facts.bytes)) {
      throw new Problem(`${name}: ${place} gives no checksum for ${file}, so a download could not be checked`);
    }
    return { file: { name: file, bytes: facts.bytes, checksum: facts.etag }, commit: facts.commit };
  }

  async function readText(revision: string, file: string): Promise<string | undefined> {
    const found = await find(revision, file);
    return found && text(read(revision, file, 0, found.file.bytes));
  }

  async function findWeights(revision: string): Promise<ModelFile[]> {
    for (const file of [weightsFile, 'pytorch_model.bin']) {
      const single = await find(revision, file);
      if (single) return [single.file];
      const index = await readText(revision, `${file}.index.json`);
      if (!index) continue;
      return Array.fromAsync(shardsIn(name, index), async (shard) => {
        const found = await find(revision, shard);
        if (!found) throw new Problem(`${name}: ${place} lacks ${shard}, which is part of this model`);
        return found.file;
      });
    }
    throw new Problem(`${name}: this model has neither safetensors nor PyTorch weights`);
  }

  async function describe(): Promise<Manifest> {
    // An Omnilingual model is one file, named as the model is.
    const alone = `${name.split('/')[1]}.pt`;
    const first = await find('main', isWeights(alone) ? alone : configFile);
    if (!first) throw new Problem(`${name}: there is no such folder, and no such public model on ${place}`);
    // Asking by commit keeps the files consistent if the model is updated meanwhile.
    const revision = isPlainName(first.commit) ? first.commit : 'main';
    const files = [first.file];
    if (!isWeights(alone)) {
      files.push(...(await findWeights(revision)));
      for (const file of otherFiles(await text(read(revision, configFile, 0, first.file.bytes)))) {
        const found = await find(revision, file);
        if (found) files.push(found.file);
      }
    }
    return { revision, licence: licenceIn((await readText(revision, modelCard)) ?? ''), files };
  }

  return {
    verb: 'Downloading',
    place,
    describe,
    hasGroup: () => false,
    read,
    [Symbol.dispose]() {
      for (const file of opened.values()) file.close();
    },
  };
}

function shardsIn(name: string, index: string): Set<string> {
  try {
    return new Set(Object.values(indexSchema.parse(JSON.parse(index)).weight_map));
  } catch {
    throw new Problem(`${name}: its index is not a list of files of weights`);
  }
}
