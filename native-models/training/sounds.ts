/** Sorts frames into a few kinds of sound, by spherical k-means, with no text to go on. */
import { compile } from '../graph/runtime.ts';
import { any, apply, constant, input, type Tensor } from '../graph/tensor.ts';
import type { Part } from './batches.ts';
import type { Random } from './random.ts';
import { channelStatistics, toFloats } from './stored-features.ts';

export const soundKinds = 64;
const sampleFrames = 16_000;
const rounds = 12;

const unitRows = (x: Tensor) => x.div(x.mul(x).sum([-1]).add(1e-9).sqrt());

/** Finds the kinds in `heard`, and gives the kind of each frame of each of `parts`. */
export async function sortSounds(heard: Part[], parts: Part[], random: Random): Promise<Map<Part, Uint8Array>> {
  const { width } = heard[0]!.features();
  const { deviation } = channelStatistics(
    heard.values().map((part) => part.features()),
    width,
  );
  const [features, frames] = [input('features', [any, width]), input('frames', [any, width])];
  const nearness = frames.matmul(input('centres', [soundKinds, width]), { transposeB: true });
  const nearest = apply('Hardmax', [nearness], nearness.shape);
  const numbers = constant(Float32Array.from({ length: soundKinds }, (_, kind) => kind));
  // Taking out each part's own mean takes out much of the voice and the room.
  await using levelling = await compile({ level: unitRows(features.sub(features.mean([0])).div(constant(deviation))) });
  await using moving = await compile({ moved: unitRows(nearest.matmul(frames, { transposeA: true })) });
  await using sorting = await compile({ kinds: nearest.mul(numbers).sum([-1]) });
  const levelled = async (part: Part) => (await levelling.run({ features: toFloats(part.features()) })).level;
  const someRows = (data: Float32Array, into: Float32Array) => {
    for (let at = 0; at < into.length; at += width) {
      const row = random.below(data.length / width) * width;
      into.set(data.subarray(row, row + width), at);
    }
    return { data: into, shape: [into.length / width, width] };
  };

  const each = Math.ceil(sampleFrames / heard.length);
  const sample = { data: new Float32Array(heard.length * each * width), shape: [heard.length * each, width] };
  for (const [i, part] of heard.entries()) {
    someRows((await levelled(part)).data, sample.data.subarray(i * each * width, (i + 1) * each * width));
  }
  let centres = someRows(sample.data, new Float32Array(soundKinds * width));
  for (let round = 0; round < rounds; round++) centres = (await moving.run({ frames: sample, centres })).moved;

  const sorted = new Map<Part, Uint8Array>();
  for (const part of parts) {
    sorted.set(part, Uint8Array.from((await sorting.run({ frames: await levelled(part), centres })).kinds.data));
  }
  return sorted;
}
