/**
 * The deep head: its own pass through the base and beyond the cut, with a low-rank change (LoRA) to its linear maps, and
 * a head that hears both the cut and the top. The base itself stays frozen, so cached features, voice prints and the
 * judging of languages are untouched by it.
 */
import type { CommunityBase } from './community-base.ts';
import { linear } from './graph/layers.ts';
import type { Value } from './graph/runtime.ts';
import { any, concat, constant, input, type Tensor } from './graph/tensor.ts';
import { Head, type HeadWeights, head, type Network, type Statistics } from './head.ts';
import type { Part } from './training/batches.ts';
import type { Random } from './training/random.ts';
import { deepReach } from './training/recipe.ts';
import { channelStatistics, packFeatures, toFloats, unpackFeatures } from './training/stored-features.ts';

/** Its statistics are those of the base's front. */
export interface DeepHead extends HeadWeights {
  /** It runs the base up to this layer. */
  layers: number;
  /** Of that layer's output, before any change. */
  top: Statistics;
}

const [rank, scale] = [16, 4];
/** The share of channels lost in training. The cut loses more, since the head already knows it by heart. */
const [cutLost, topLost] = [0.4, 0.15];

/** How far up deep learning goes. */
export const deepLayers = (base: Pick<CommunityBase, 'layers' | 'depth'>) =>
  Math.min(base.depth, base.layers + deepReach);

const restored = (x: Tensor, { mean, deviation }: Statistics) => x.mul(constant(deviation)).add(constant(mean));
const standardised = (x: Tensor, { mean, deviation }: Statistics) => x.sub(constant(mean)).div(constant(deviation));

/** `quick` gives the statistics at the cut. */
export function deepNetwork(base: CommunityBase, quick: Statistics, deep: DeepHead): Network {
  return {
    id: `${base.id} ${deep.layers}`,
    machine: base.machine,
    build(front, parameters, { precision, dropout, thin = (x) => x }) {
      const [atCut, atTop] = base.through(restored(front, deep), deep.layers, precision, (name, x) => {
        const [left, right] = [parameters.get(`${name}.left`), parameters.get(`${name}.right`)];
        return left && linear(linear(x, right!).mul(scale), left);
      });
      const both = [thin(standardised(atCut, quick), cutLost), thin(standardised(atTop, deep.top), topLost)];
      return head(concat(1, both), parameters, dropout);
    },
  };
}

/** One that does all but exactly what the quick head does. `sample` is the front of some speech to be learned. */
export async function startDeepHead(base: CommunityBase, quick: HeadWeights, sample: Part[], random: Random) {
  const [layers, { width }] = [deepLayers(base), base];
  const drawn = (rows: number, columns: number, gain: number): Value => ({
    data: Float32Array.from({ length: rows * columns }, () => (gain * random.between(-1, 1)) / Math.sqrt(columns)),
    shape: [rows, columns],
  });
  const parameters = new Map(quick.parameters);
  base.through(input('front', [any, base.front.width]), layers, 'int8', (name, x, rows) => {
    // A change to the maps down from a wide layer would keep that layer in memory for the backward pass.
    if (x.width > width) return undefined;
    parameters.set(`${name}.left`, drawn(rows, rank, 0)).set(`${name}.right`, drawn(rank, x.width, 1));
    return undefined;
  });
  const { data, shape } = parameters.get('input.weight')!;
  const wider = drawn(shape[0]!, 2 * width, 0.1);
  for (let row = 0; row < shape[0]!; row++)
    wider.data.set(data.subarray(row * width, (row + 1) * width), 2 * row * width);
  parameters.set('input.weight', wider);

  const fronts = sample.map((part) => part.features());
  const own = channelStatistics(fronts, base.front.width);
  await using frozen = await Head.load({ ...own, parameters: new Map() }, undefined, {
    id: `${base.id} ${layers} frozen`,
    machine: { ...base.machine, devices: undefined },
    build: (front, _, { precision }) => base.through(restored(front, own), layers, precision)[1],
  });
  const heard = await Array.fromAsync(fronts, async (front) =>
    unpackFeatures(packFeatures(await frozen.posteriors(toFloats(front))), width),
  );
  return { ...own, parameters, layers, top: channelStatistics(heard, width) } satisfies DeepHead;
}
