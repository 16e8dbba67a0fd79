/** A model hub on loopback with one small made-up Whisper, and an empty models home to fetch it into. */
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestContext } from 'node:test';
import { folderOn, keepManifest } from '../../core/base-models/shelf.ts';
import { isWeights } from '../../native-models/weights/file-names.ts';
import { type FloatTensor, packTensors, unpackTensors } from '../../native-models/weights/safetensors.ts';
import { groupedManifest } from '../../scripts/grouped-manifest.ts';

export const name = 'example/whisper-toy';
const commit = 'c0ffee'.padEnd(40, '0');

/** In an order that scatters the stem and the rest through the file. */
export const tensors = new Map<string, FloatTensor>(
  [
    'model.decoder.embed_tokens.weight',
    'model.encoder.conv1.weight',
    'model.encoder.layers.0.fc1.weight',
    'model.encoder.layers.0.fc2.weight',
    'model.encoder.layers.10.fc1.weight',
    'model.encoder.layers.1.fc1.weight',
    'model.encoder.layer_norm.weight',
    'proj_out.weight',
  ].map((key, k) => [key, { shape: [250, 100], data: Float32Array.from({ length: 25_000 }, (_, i) => i + k / 8) }]),
);
export const tensorBytes = 100_000;

export function tensorsIn(folder: string): Map<string, FloatTensor> {
  const files = readdirSync(folder).filter(isWeights);
  return new Map(files.flatMap((file) => [...unpackTensors(file, readFileSync(join(folder, file))).tensors]));
}

export type Hub = Awaited<ReturnType<typeof startHub>>;

export async function startHub(t: TestContext) {
  const scratch = mkdtempSync(join(tmpdir(), 'voicekeep ŋ '));
  const files = new Map<string, Uint8Array>([
    ['README.md', Buffer.from('---\nlicense: cc-by-4.0\n---\n')],
    ['config.json', Buffer.from('{"model_type": "whisper"}')],
    ['tokenizer.json', Buffer.from('{}')],
    ['model.safetensors', packTensors(tensors)],
  ]);
  const hub = {
    scratch,
    files,
    home: join(scratch, 'home'),
    answersRange: true,
    requests: [] as string[],
    bytesSent: 0,
    /** Replaces the sending of the next long answers, one each. */
    mishaps: [] as ((body: Uint8Array, response: ServerResponse) => void)[],
    /** Writes the files as a plain download. */
    download(folder: string): string {
      mkdirSync(folder, { recursive: true });
      for (const [file, bytes] of files) writeFileSync(join(folder, file), bytes);
      return folder;
    },
    /** Gives the model a checksum for each group, as the catalogue does for real ones. */
    async pin() {
      const small = ['config.json', 'tokenizer.json'].map((name) => ({
        name,
        bytes: files.get(name)!.length,
        checksum: '',
      }));
      const whole = { revision: commit, licence: 'cc-by-4.0', files: small };
      const manifest = await groupedManifest(name, whole, hub.download(join(scratch, 'original')));
      keepManifest(folderOn(hub.home, name), manifest);
      return manifest;
    },
  };

  const server = createServer(({ method, url = '', headers }, response) => {
    hub.requests.push(`${method} ${url}`);
    const [, model, file = '', stored] = /^\/(.+)\/resolve\/\w+\/([^?]+)(\?stored)?$/.exec(url) ?? [];
    const bytes = model === name ? files.get(file) : undefined;
    if (!bytes) return response.writeHead(404).end();
    response.setHeader('x-repo-commit', commit);
    if (isWeights(file) && !stored) {
      const etag = `"${createHash('sha256').update(bytes).digest('hex')}"`;
      return response
        .writeHead(302, { location: '?stored', 'x-linked-etag': etag, 'x-linked-size': bytes.length })
        .end();
    }
    const blobId = createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
    const range = hub.answersRange ? /(\d+)-(\d+)/.exec(headers.range ?? '') : null;
    const body = range ? bytes.subarray(Number(range[1]), Number(range[2]) + 1) : bytes;
    if (range) response.setHeader('content-range', `bytes ${range[0]}/${bytes.length}`);
    response.writeHead(range ? 206 : 200, {
      etag: stored ? '"storage"' : `"${blobId}"`,
      'content-length': body.length,
    });
    if (method === 'HEAD') return response.end();
    const mishap = body.length >= tensorBytes ? hub.mishaps.shift() : undefined;
    if (mishap) return mishap(body, response);
    hub.bytesSent += body.length;
    return response.end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  process.env.HF_ENDPOINT = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  process.env.VOICEKEEP_MODELS = hub.home;
  delete process.env.VOICEKEEP_OFFLINE;
  delete process.env.HF_HUB_DOWNLOAD_TIMEOUT;
  t.after(() => {
    server.close().closeAllConnections();
    rmSync(scratch, { recursive: true, force: true });
  });
  return hub;
}
