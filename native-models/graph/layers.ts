/** Layers that the model families share. Sequences are [frames, channels]. */
import { any, apply, concat, constant, type GradientRule, integers, operation, sumTo, Tensor } from './tensor.ts';

/** x · weightᵀ + bias, with the weight as [out, in]. */
export function linear(x: Tensor, weight: Tensor, bias?: Tensor): Tensor {
  const shape = [x.shape[0]!, weight.shape[0]!];
  return apply('Gemm', bias ? [x, weight, bias] : [x, weight], shape, { transB: 1 }, (g, i) => {
    if (i === 0) return g.matmul(weight);
    return i === 1 ? g.matmul(x, { transposeA: true }) : sumTo(g, [g.width]);
  });
}

export function layerNorm(x: Tensor, gain?: Tensor, bias?: Tensor, epsilon = 1e-5): Tensor {
  const ones = constant(new Float32Array(x.width).fill(1));
  const source = operation('LayerNormalization', [x, gain ?? ones, bias], { epsilon: { float: epsilon } }, 3);
  const inverseDeviation = new Tensor(source, x.shape.with(-1, 1), 'float32', 2);
  source.gradient = (g, i, y) => {
    if (i === 2) return sumTo(g, [x.width]);
    const normal = gain || bias ? layerNorm(x, undefined, undefined, epsilon) : y;
    if (i === 1) return sumTo(g.mul(normal), [x.width]);
    const scaled = gain ? g.mul(gain) : g;
    const along = scaled.mul(normal).mean([-1]);
    return scaled
      .sub(scaled.mean([-1]))
      .sub(normal.mul(along))
      .mul(inverseDeviation);
  };
  return new Tensor(source, x.shape);
}

export interface ConvolutionOptions {
  stride?: number;
  padding?: [before: number, after: number];
  groups?: number;
}

/** [batch, in, time] with a frozen kernel [out, in / groups, size]. */
export function convolve(x: Tensor, kernel: Tensor, bias?: Tensor, options: ConvolutionOptions = {}): Tensor {
  const { stride = 1, padding = [0, 0], groups = 1 } = options;
  const attributes = { strides: [stride], pads: padding, group: groups };
  return apply('Conv', bias ? [x, kernel, bias] : [x, kernel], [x.shape[0]!, kernel.shape[0]!, any], attributes);
}

/** A frozen depthwise convolution that sees only the past. As a 2-D convolution it gets the runtime's fast kernel. */
export function causalDepthwise(x: Tensor, kernel: Tensor): Tensor {
  const [channels, size] = [x.width, kernel.width];
  const taps = kernel.reshape(channels, 1, 1, size);
  const slide = (image: Tensor, own: Tensor, pads: number[], rule?: GradientRule) =>
    apply('Conv', [image, own], image.shape, { pads, group: channels }, rule);
  const image = x.reshape(1, 1, any, channels).transpose(0, 3, 1, 2);
  return slide(image, taps, [0, size - 1, 0, 0], (g) => slide(g, taps.reverse(3), [0, 0, 0, size - 1]))
    .transpose(0, 2, 3, 1)
    .reshape(any, channels);
}

/** `depthwise` needs a multiple of this many frames. */
export const frameBlock = 16;

/**
 * A depthwise convolution that can be trained, with a kernel [channels, size] centred on each frame. It multiplies
 * blocks of frames by a banded matrix, since the runtime's own convolution is slow unless its kernel is a constant.
 */
export function depthwise(x: Tensor, kernel: Tensor): Tensor {
  const [channels, size] = [x.width, kernel.width];
  const half = (size - 1) / 2;
  const span = 2 * frameBlock;
  const band = new Float32Array(size * span * frameBlock);
  for (let tap = 0; tap < size; tap++) {
    for (let out = 0; out < frameBlock; out++) band[(tap * span + out + tap) * frameBlock + out] = 1;
  }
  const matrix = kernel.matmul(constant(band, [size, span * frameBlock])).reshape(channels, span, frameBlock);
  const blocks = x
    .transpose(1, 0)
    .pad(1, half, frameBlock - half)
    .reshape(channels, any, frameBlock);
  const windows = concat(2, [blocks.slice(1, 0, -1), blocks.slice(1, 1)]);
  return windows.matmul(matrix).reshape(channels, any).transpose(1, 0);
}

/** Scaled dot-product attention. `bias` is [heads, queries, keys]. */
export function attention(query: Tensor, key: Tensor, value: Tensor, heads: number, bias?: Tensor): Tensor {
  const batched = [query, key, value].map((x) => x.reshape(1, any, x.width));
  const batchedBias =
    bias && apply('Unsqueeze', [bias, integers([0])], [1, ...bias.shape], {}, (g) => sumTo(g, bias.shape));
  const inputs = bias ? [...batched, undefined, undefined, batchedBias] : batched;
  const [q, k, v] = [query, key, value].map((x) => splitHeads(x, heads)) as [Tensor, Tensor, Tensor];
  const scores = q.mul(1 / Math.sqrt(q.width)).matmul(k, { transposeB: true });
  const weights = (bias ? scores.add(bias) : scores).softmax();
  let slopes: (Tensor | undefined)[] | undefined;
  const source = operation('com.microsoft:MultiHeadAttention', inputs, { num_heads: heads });
  source.gradient = (g, i) => {
    slopes ??= attentionSlopes(splitHeads(g, heads), [q, k, v], weights);
    return slopes[i]!;
  };
  return new Tensor(source, batched[0]!.shape).orUnfused(joinHeads(weights.matmul(v))).reshape(any, query.width);
}

const joinHeads = (x: Tensor) => x.transpose(1, 0, 2).reshape(1, any, x.shape[0]! * x.width);

/** By the fused operator's inputs. It keeps no weights, so they are worked out again. */
function attentionSlopes(g: Tensor, [q, k, v]: [Tensor, Tensor, Tensor], weights: Tensor) {
  const scale = 1 / Math.sqrt(q.width);
  const weighted = weights.mul(g.matmul(v, { transposeB: true }));
  const scores = weighted.sub(weights.mul(weighted.sum([-1])));
  const slopes = [
    scores.matmul(k).mul(scale),
    scores.matmul(q, { transposeA: true }).mul(scale),
    weights.matmul(g, { transposeA: true }),
  ].map(joinHeads);
  return [...slopes, undefined, undefined, apply('Unsqueeze', [scores, integers([0])], [1, ...scores.shape])];
}

/** [frames, channels] → [heads, frames, channels / heads] */
export function splitHeads(x: Tensor, heads: number): Tensor {
  return x.reshape(any, heads, x.width / heads).transpose(1, 0, 2);
}
