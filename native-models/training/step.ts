/** One training step as one graph: forward, loss, the derived backward pass and the optimiser. */
import { gradients } from '../graph/gradients.ts';
import { compile, type Feeds, type Value } from '../graph/runtime.ts';
import { any, constant, input, type Tensor } from '../graph/tensor.ts';
import { adapted, type HeadWeights, head } from '../head.ts';
import { batchFeeds, type Example } from './batches.ts';
import { type Objective, spelling } from './objectives.ts';
import { adamW, averageNames } from './optimiser.ts';
import { Random } from './random.ts';
import type { Recipe } from './recipe.ts';

/** Everything that a step changes. */
export interface TrainingState {
  weights: HeadWeights;
  averages: Map<string, Value>;
  /** How many steps have been taken. */
  step: number;
}

export interface Stepper extends AsyncDisposable {
  /** `loss` is the loss for each label. */
  step(
    state: TrainingState,
    batch: Example[],
    rate: number,
    random: Random,
  ): Promise<{ state: TrainingState; loss: number }>;
}

export interface StepOptions {
  recipe: Recipe;
  /** Spelling, if not given. */
  objective?: Objective;
  /** A head that stays as it is. What is trained is then an adapter for it. */
  frozen?: HeadWeights['parameters'];
}

const dropoutPatterns = 512;
const one = (value: number): Value => ({ data: Float32Array.of(value), shape: [] });

export async function compileStep(
  start: HeadWeights,
  { recipe, objective = spelling, frozen }: StepOptions,
): Promise<Stepper> {
  const parameters = new Map([...start.parameters].map(([name, { shape }]) => [name, input(name, shape)]));

  // The runtime's own dropout is slow and cannot be resumed, so each frame picks one of a table of patterns.
  const patternRandom = new Random(0);
  const hidden = start.parameters.get('0.up.bias')!.data.length; // an earlier model keeps its own shape
  const draw = () => (patternRandom.next() < recipe.dropout ? 0 : 1 / (1 - recipe.dropout));
  const patterns = constant(Float32Array.from({ length: dropoutPatterns * hidden }, draw), [dropoutPatterns, hidden]);
  let dropouts = 0;
  const dropout = (x: Tensor) => x.mul(patterns.rows(input(`pattern${dropouts++}`, [any], 'int32')));

  const logProbabilities = head(
    input('features', [any, start.mean.length]),
    frozen ? adapted(frozen, parameters) : parameters,
    dropout,
  );
  const loss = objective.loss(logProbabilities).mul(input('perLabel', []));
  const slopes = gradients(loss, [...parameters.values()]);

  const outputs: Record<string, Tensor> = { loss };
  for (const [name, next] of adamW(parameters, slopes, recipe.weightDecay)) outputs[`next.${name}`] = next;
  const zeros = new Map<string, Value>();
  for (const [name, { data, shape }] of start.parameters) {
    for (const average of averageNames(name)) zeros.set(average, { data: new Float32Array(data.length), shape });
  }

  const session = await compile(outputs, { pooled: true });
  return {
    async step({ weights, averages, step }, examples, rate, random) {
      const batch = batchFeeds(examples, weights, recipe, random, objective);
      const feeds: Feeds = {
        ...batch.feeds,
        ...Object.fromEntries([...weights.parameters, ...zeros, ...averages]),
        perLabel: one(1 / batch.labels),
        rate: one(rate),
        step: one(step + 1),
      };
      for (let i = 0; i < dropouts; i++) {
        const data = new Int32Array(batch.frames).map(() => random.below(dropoutPatterns));
        feeds[`pattern${i}`] = { data, shape: [batch.frames] };
      }
      const results = await session.run(feeds);
      const next = (names: Iterable<string>) => new Map([...names].map((name) => [name, results[`next.${name}`]!]));
      return {
        state: {
          weights: { ...weights, parameters: next(parameters.keys()) },
          averages: next(zeros.keys()),
          step: step + 1,
        },
        loss: results.loss!.data[0]!,
      };
    },
    [Symbol.asyncDispose]: () => session[Symbol.asyncDispose](),
  };
}
