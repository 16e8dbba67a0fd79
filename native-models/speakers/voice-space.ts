/**
 * A linear map of the base's features under which what is said weighs as little as it can, which leaves who says it.
 * It whitens the variation within utterances, so it is learned with no speaker's name.
 */
import { framesPerSecond } from '../community-base.ts';
import { linear } from '../graph/layers.ts';
import { compile, type Value } from '../graph/runtime.ts';
import { any, constant, input } from '../graph/tensor.ts';
import { blockPrints, less, type Print, pooled, stacked } from './prints.ts';

/** About a syllable. In the voice space, such a block lies at a squared distance of about 1 from its utterance. */
export const blockFrames = 12;
export const blockSeconds = blockFrames / framesPerSecond;
/** 20 minutes. */
const mostBlocks = 5000;
/** Covariances are shrunk by at least this share, and by more where there is little speech. */
const leastShrinkage = 0.15;

/** [width, width] */
export async function learnVoiceSpace(utterances: Iterable<Value>): Promise<Value | undefined> {
  const residues: Print[] = [];
  for (const features of utterances) {
    const blocks = blockPrints(features, blockFrames);
    if (blocks.length < 3) continue;
    const whole = pooled(blocks);
    if (residues.push(...blocks.map((block) => less(block, whole))) >= mostBlocks) break;
  }
  if (!residues.length) return undefined;
  const width = residues[0]!.mean.length;
  const x = input('x', [any, width]);
  await using session = await compile({ products: x.matmul(x, { transposeA: true }) });
  const { products } = await session.run({ x: stacked(residues) });
  const kept = 1 - Math.max(leastShrinkage, width / (width + residues.length));
  const covariance = Float64Array.from(products.data, (sum, i) => {
    const value = (sum * width) / residues.length;
    return i % (width + 1) ? kept * value : value + 1e-6;
  });
  return { data: inverseRoot(covariance, width), shape: [width, width] };
}

/** The inverse of the Cholesky factor, a row at a time. */
function inverseRoot(matrix: Float64Array, size: number): Float32Array {
  const inverse = new Float64Array(size * size);
  for (let i = 0, row = 0; i < size; i++, row += size) {
    inverse[row + i] = 1;
    for (let j = 0, above = 0; j <= i; j++, above += size) {
      let rest = matrix[row + j]!;
      for (let k = 0; k < j; k++) rest -= matrix[row + k]! * matrix[above + k]!;
      const factor = j < i ? rest / matrix[above + j]! : Math.sqrt(rest);
      matrix[row + j] = factor;
      if (j < i) for (let k = 0; k <= j; k++) inverse[row + k]! -= factor * inverse[above + k]!;
      else for (let k = 0; k <= i; k++) inverse[row + k]! /= factor;
    }
  }
  return Float32Array.from(inverse);
}

export interface VoiceSpace extends AsyncDisposable {
  /** From the base's features into this space. */
  place(prints: Print[]): Promise<Print[]>;
}

export async function loadVoiceSpace({ data, shape }: Value): Promise<VoiceSpace> {
  const width = shape[1]!;
  const session = await compile(
    { placed: linear(input('means', [any, width]), constant(data, shape)) },
    { threads: 1 },
  );
  return {
    async place(prints) {
      if (!prints.length) return [];
      const { placed } = await session.run({ means: stacked(prints) });
      return prints.map(({ frames }, i) => ({ frames, mean: placed.data.subarray(i * width, (i + 1) * width) }));
    },
    [Symbol.asyncDispose]: () => session[Symbol.asyncDispose](),
  };
}
