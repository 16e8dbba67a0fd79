/** A small change to the head for one voice: a low-rank term for each linear map, and an offset for the rest. */
import type { Value } from '../graph/runtime.ts';
import type { HeadWeights } from '../head.ts';
import { type Example, framesOf } from '../training/batches.ts';
import { Random } from '../training/random.ts';
import { toFloats } from '../training/stored-features.ts';
import { type TrainOptions, train } from '../training/train.ts';
import { pooled, printOf } from './prints.ts';

export interface Adapter {
  /** The mean of the base's features over this voice. */
  voice: Float32Array;
  parameters: HeadWeights['parameters'];
}

const rank = 16;
/** Of speech shown in all: 3 hours, or less where that would be over `mostPasses`. */
const [shownFrames, mostPasses] = [540_000, 20];

function noChange({ parameters }: HeadWeights, random: Random): Adapter['parameters'] {
  const zeros = (...shape: number[]): Value => ({ data: new Float32Array(shape.reduce((a, b) => a * b)), shape });
  return new Map(
    [...parameters].flatMap(([name, { shape }]): [string, Value][] => {
      if (!name.endsWith('.weight') || name === 'output.weight') return [[name, zeros(...shape)]];
      const [rows, columns] = shape as [number, number];
      const right = zeros(rank, columns);
      right.data = right.data.map(() => random.between(-1, 1) / Math.sqrt(columns));
      return [
        [`${name}.left`, zeros(rows, rank)],
        [`${name}.right`, right],
      ];
    }),
  );
}

export async function learnAdapter(examples: Example[], weights: HeadWeights, options: TrainOptions): Promise<Adapter> {
  const epochs = Math.max(1, Math.min(mostPasses, Math.round(shownFrames / framesOf(examples))));
  const recipe = {
    ...options.recipe,
    epochs,
    batchFrames: 1000,
    rate: 0.0015,
  };
  const start = { ...weights, parameters: noChange(weights, new Random(options.seed)) };
  const { parameters } = await train(examples, start, { ...options, recipe, frozen: weights.parameters });
  return { voice: pooled(examples.map((example) => printOf(toFloats(example.features())))).mean, parameters };
}
