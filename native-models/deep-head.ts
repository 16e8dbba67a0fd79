/**
 * The deep head: the base's layers above its cut, each linear map with a low-rank change (LoRA), and a head that hears
 * both their output and the features. The layers below the cut stay frozen, so cached features, voice prints and the
 * judging of languages are untouched by it.
 */
import type { CommunityBase } from './community-base.ts';
import { linear } from './graph/layers.ts';
import type { Value } from './graph/runtime.ts';
import { any, concat, constant, input } from './graph/tensor.ts';
import { Head, type HeadWeights, head, type Network } from './head.ts';
import type { Part } from './training/batches.ts';
import type { Random } from './training/random.ts';
import { deepReach } from './training/recipe.ts';
import { channelStatistics, packFeatures, toFloats, unpackFeatures } from './training/stored-features.ts';

export interface DeepHead {
  /** It runs the base up to this layer. */
  layers: number;
  /** Of that layer's output, before any change. */
  mean: Float32Array;
  deviation: Float32Array;
  parameters: HeadWeights['parameters'];
}

const [rank, scale] = [16, 4];
/** The share of channels lost in training. The features lose more, since the head already knows them by heart. */
const [featuresLost, upperLost] = [0.5, 0.15];

/** How far up deep learning goes. */
export const deepLayers = (base: Pick<CommunityBase, 'layers' | 'depth'>) =>
  Math.min(base.depth, base.layers + deepReach);

const restored = ({ mean, deviation }: HeadWeights, features: ReturnType<typeof input>) =>
  features.mul(constant(deviation)).add(constant(mean));

/** `quick` gives the statistics that features were standardised with. */
export function deepNetwork(base: CommunityBase, quick: HeadWeights, deep: Omit<DeepHead, 'parameters'>): Network {
  return {
    id: `${base.id} ${deep.layers}`,
    machine: base.machine,
    build(features, parameters, { precision, dropout, thin = (x) => x }) {
      const upper = base.above(restored(quick, features), deep.layers, precision, (name, x) =>
        linear(linear(x, parameters.get(`${name}.right`)!), parameters.get(`${name}.left`)!.mul(scale)),
      );
      const standard = upper.sub(constant(deep.mean)).div(constant(deep.deviation));
      return head(concat(1, [thin(features, featuresLost), thin(standard, upperLost)]), parameters, dropout);
    },
  };
}

/** One that does all but exactly what the quick head does. `sample` is some of the speech to be learned. */
export async function startDeepHead(base: CommunityBase, quick: HeadWeights, sample: Part[], random: Random) {
  const [layers, { width }] = [deepLayers(base), base];
  const drawn = (rows: number, columns: number, gain: number): Value => ({
    data: Float32Array.from({ length: rows * columns }, () => (gain * random.between(-1, 1)) / Math.sqrt(columns)),
    shape: [rows, columns],
  });
  const parameters = new Map(quick.parameters);
  base.above(input('features', [any, width]), layers, 'int8', (name, x, rows) => {
    parameters.set(`${name}.left`, drawn(rows, rank, 0)).set(`${name}.right`, drawn(rank, x.width, 1));
    return undefined;
  });
  const { data, shape } = parameters.get('input.weight')!;
  const wider = drawn(shape[0]!, 2 * width, 0.1);
  for (let row = 0; row < shape[0]!; row++)
    wider.data.set(data.subarray(row * width, (row + 1) * width), 2 * row * width);
  parameters.set('input.weight', wider);

  await using frozen = await Head.load(quick, undefined, {
    id: `${base.id} ${layers} frozen`,
    machine: { ...base.machine, devices: undefined },
    build: (features, _, { precision }) => base.above(restored(quick, features), layers, precision),
  });
  const heard = await Array.fromAsync(sample, async (part) =>
    unpackFeatures(packFeatures(await frozen.posteriors(toFloats(part.features()))), width),
  );
  return { layers, ...channelStatistics(heard, width), parameters } satisfies DeepHead;
}
