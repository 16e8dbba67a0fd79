import { readFileSync } from 'node:fs';
import { openAudio } from '../../core/audio/decode.ts';
import type { ByteSource } from '../../core/byte-source.ts';

export interface Heard {
  samples: Float32Array;
  sampleRate: number;
  /** As announced, and as decoded. */
  duration: number;
  seconds: number;
  notices: string[];
}

export const fixture = (name: string) => readFileSync(new URL(`../fixtures/audio/${name}`, import.meta.url));

/** Its name has no extension, so only the content can tell the format. */
export function sourceOf(bytes: Uint8Array): ByteSource {
  return {
    name: 'take one',
    size: bytes.length,
    read: (offset, length) => Uint8Array.from(bytes.subarray(offset, offset + length)),
    [Symbol.dispose]() {},
  };
}

export async function hear(bytes: Uint8Array): Promise<Heard> {
  const notices: string[] = [];
  const audio = await openAudio(sourceOf(bytes), { preferredRate: 16000, onNotice: (line) => notices.push(line) });
  const blocks = await Array.fromAsync(audio.blocks());
  const samples = new Float32Array(blocks.reduce((sum, block) => sum + block.length, 0));
  let filled = 0;
  for (const block of blocks) {
    samples.set(block, filled);
    filled += block.length;
  }
  const { sampleRate, duration } = audio;
  return { samples, sampleRate, duration, seconds: samples.length / sampleRate, notices };
}
