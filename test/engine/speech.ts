import { fileURLToPath } from 'node:url';
import { openSpeech } from '../../core/audio/speech.ts';
import { openFile } from '../../core/byte-source.ts';

export const speechFile = (name: 'river' | 'story' | 'french') =>
  fileURLToPath(new URL(`../fixtures/speech/${name}.opus`, import.meta.url));

export function joined(...parts: Float32Array[]): Float32Array {
  return new Float32Array(
    new Uint8Array(Buffer.concat(parts.map((x) => Buffer.from(x.buffer, x.byteOffset, x.byteLength)))).buffer,
  );
}

export async function samplesOf(path: string): Promise<Float32Array> {
  using source = openFile(path);
  return joined(...(await Array.fromAsync((await openSpeech(source)).blocks)));
}

export const silence = (seconds: number) => new Float32Array(Math.round(seconds * 16000));

export async function* inBlocks(samples: Float32Array, size = 7001): AsyncGenerator<Float32Array> {
  for (let at = 0; at < samples.length; at += size) yield samples.subarray(at, at + size);
}
