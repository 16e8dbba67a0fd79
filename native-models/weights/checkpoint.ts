/** A model folder as Hugging Face lays it out: config.json and one or more files of weights. */
import { createHash } from 'node:crypto';
import { closeSync, existsSync, openSync, readdirSync, readFileSync, readSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { z } from 'zod';
import { Problem } from '../problem.ts';
import { asTransformersName, isOmnilingual, omnilingualConfig } from '../wav2vec2/omnilingual.ts';
import { isSafetensors, weightsAmong } from './file-names.ts';
import { dequantise } from './quantise.ts';
import { type Header, type ReadBytes, readFloats, readHeader, type TensorEntry } from './safetensors.ts';
import { readTorchFile } from './torch-file.ts';

const sampledBytes = 256;

/** In a compact file: the tensor that holds an int8 matrix's scales, and the metadata with its original's fingerprint. */
export const scalesOf = (name: string) => `${name}_scales`;
export const fingerprintKey = (name: string) => `fingerprint ${name}`;

function reader(path: string): ReadBytes {
  return (offset, length) => {
    const fd = openSync(path, 'r');
    try {
      const bytes = new Uint8Array(length);
      return bytes.subarray(0, readSync(fd, bytes, 0, length, offset));
    } finally {
      closeSync(fd);
    }
  };
}

export class Checkpoint {
  readonly folder: string;
  readonly #tensors = new Map<string, { path: string; entry: TensorEntry; fingerprint?: string }>();
  #isOmnilingual = false;

  constructor(folder: string) {
    this.folder = folder;
    for (const file of weightsAmong(readdirSync(folder))) {
      const path = join(folder, file);
      const whole = [path, statSync(path).size, reader(path)] as const;
      const { tensors, metadata }: Header = isSafetensors(file)
        ? readHeader(...whole)
        : { tensors: readTorchFile(...whole), metadata: {} };
      this.#isOmnilingual ||= tensors.keys().some(isOmnilingual);
      for (const [name, entry] of tensors) {
        // A model saved with a task head has its family's name in front of every tensor.
        const own = this.#isOmnilingual
          ? asTransformersName(name)
          : name.replace(/^(model|wav2vec2_bert|wav2vec2)\./, '');
        this.#tensors.set(own, { path, entry, fingerprint: metadata[fingerprintKey(name)] });
      }
    }
  }

  json<T>(file: string, schema: z.ZodType<T>): T {
    const path = join(this.folder, file);
    const text = readFileSync(path, 'utf8');
    let content: unknown;
    try {
      content = JSON.parse(text);
    } catch {
      throw new Problem(`${path}: this is not valid JSON. Copy or download the model again`);
    }
    const { data, error } = schema.safeParse(content);
    const issue = error?.issues[0];
    if (issue) throw new Problem(`${path}: this model is not supported (${issue.path.join('.')}: ${issue.message})`);
    return data as T;
  }

  config<T>(schema: z.ZodType<T>): T {
    const implied = this.#isOmnilingual && schema.safeParse(omnilingualConfig(this.#tensors.keys())).data;
    return implied || this.json('config.json', schema);
  }

  hasAny(prefix: string): boolean {
    return this.#tensors.keys().some((name) => name.startsWith(prefix));
  }

  hasFile(file: string): boolean {
    return existsSync(join(this.folder, file));
  }

  has(name: string): boolean {
    return this.#tensors.has(name);
  }

  shape(name: string): number[] {
    return this.#find(name).entry.shape;
  }

  /** The tensors in one of the folder's files. */
  namesIn(file: string): string[] {
    return [...this.#tensors].filter(([, { path }]) => path === join(this.folder, file)).map(([name]) => name);
  }

  /** Whether it is stored in int8, so that `read` gives only the nearest of its levels. */
  isRounded(name: string): boolean {
    return this.#find(name).entry.dtype === 'I8' && this.has(scalesOf(name));
  }

  read(name: string): Float32Array {
    const { path, entry } = this.#find(name);
    if (!this.isRounded(name)) return readFloats(path, entry, reader(path));
    const { buffer, byteOffset, length } = reader(path)(entry.start, entry.end - entry.start);
    return dequantise(new Int8Array(buffer, byteOffset, length), this.read(scalesOf(name)));
  }

  /** Tells a tensor from its namesake in another checkpoint, wherever it is stored, without reading all of it. */
  fingerprint(name: string): string {
    const { path, entry, fingerprint } = this.#find(name);
    if (fingerprint) return fingerprint;
    const length = Math.min(sampledBytes, entry.end - entry.start);
    const hash = createHash('sha256').update(`${name} ${entry.dtype} ${entry.shape}`);
    return hash.update(reader(path)(entry.end - length, length)).digest('base64');
  }

  #find(name: string) {
    const found = this.#tensors.get(name);
    if (!found) throw new Problem(`${this.folder}: the model lacks the weights ${name}. Copy or download it again`);
    return found;
  }
}
