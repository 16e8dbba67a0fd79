/** One training step as one graph: forward, loss, the derived backward pass and the optimiser. */
import { compileFastest, type Devices, type Precision } from '../graph/devices.ts';
import { gradients } from '../graph/gradients.ts';
import type { Feeds, Value } from '../graph/runtime.ts';
import { any, input, type Tensor } from '../graph/tensor.ts';
import { adapted, type HeadWeights, head, type Network } from '../head.ts';
import { batchFeeds, type Example } from './batches.ts';
import { masks } from './masks.ts';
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
  network?: Network;
  devices?: Devices;
}

const one = (value: number): Value => ({ data: Float32Array.of(value), shape: [] });

/** `trials` are two batches for trying devices on. */
export async function compileStep(start: HeadWeights, trials: Example[][], options: StepOptions): Promise<Stepper> {
  const { recipe, objective = spelling, frozen, network, devices } = options;
  const parameters = new Map([...start.parameters].map(([name, { shape }]) => [name, input(name, shape)]));
  const hidden = start.parameters.get('0.up.bias')!.data.length; // an earlier model keeps its own shape
  const zeros = new Map<string, Value>();
  for (const [name, { data, shape }] of start.parameters) {
    for (const average of averageNames(name)) zeros.set(average, { data: new Float32Array(data.length), shape });
  }

  let masking: ReturnType<typeof masks>;
  function build(precision: Precision) {
    masking = masks(hidden, recipe.dropout);
    const features = input('features', [any, start.mean.length]);
    const logProbabilities =
      network?.build(features, parameters, { ...masking, precision }) ??
      head(features, frozen ? adapted(frozen, parameters) : parameters, masking.dropout);
    const loss = objective.loss(logProbabilities).mul(input('perLabel', []));
    const slopes = gradients(loss, [...parameters.values()]);
    const outputs: Record<string, Tensor> = { loss };
    for (const [name, next] of adamW(parameters, slopes, recipe.weightDecay)) outputs[`next.${name}`] = next;
    return outputs;
  }
  function feedsOf(
    { weights, averages, step }: TrainingState,
    examples: Example[],
    rate: number,
    random: Random,
  ): Feeds {
    const batch = batchFeeds(examples, weights, recipe, random, objective);
    return {
      ...batch.feeds,
      ...Object.fromEntries([...weights.parameters, ...zeros, ...averages]),
      ...masking.feeds(batch.frames, random),
      perLabel: one(1 / batch.labels),
      rate: one(rate),
      step: one(step + 1),
    };
  }

  const session = await compileFastest(
    {
      job: network ? 'deepLearning' : 'learning',
      id: `${network?.id ?? start.mean.length} ${hidden} ${parameters.size}`,
      build,
      *samples() {
        for (const batch of trials)
          yield feedsOf({ weights: start, averages: zeros, step: 0 }, batch, 0, new Random(0));
      },
      // The running mean of a first step is its gradient.
      isJudged: (name) => name === 'loss' || name.endsWith('.mean'),
      pooled: !network,
    },
    network?.machine ?? { devices },
  );
  return {
    async step(state, examples, rate, random) {
      const results = await session.run(feedsOf(state, examples, rate, random));
      const next = (names: Iterable<string>) => new Map([...names].map((name) => [name, results[`next.${name}`]!]));
      return {
        state: {
          weights: { ...state.weights, parameters: next(parameters.keys()) },
          averages: next(zeros.keys()),
          step: state.step + 1,
        },
        loss: results.loss!.data[0]!,
      };
    },
    [Symbol.asyncDispose]: () => session[Symbol.asyncDispose](),
  };
}
