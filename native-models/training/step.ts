/** One training step as one graph: forward, loss, the derived backward pass and the optimiser. */
import { compileFastest, type Devices, type Precision } from '../graph/devices.ts';
import { gradients } from '../graph/gradients.ts';
import { type Feeds, next, type Value } from '../graph/runtime.ts';
import { any, input, type Tensor } from '../graph/tensor.ts';
import { adapted, type HeadWeights, head, type Network } from '../head.ts';
import { batchFeeds, type Example } from './batches.ts';
import { type Bundle, bundlesOf, joinTensors, joinValues, tensorsIn, valuesIn } from './bundles.ts';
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

/** It keeps the state on its device. `step` and `state` throw `CarriedLost` if that fails. */
export interface Stepper extends AsyncDisposable {
  startFrom(state: TrainingState): void;
  /** Gives the loss for each label. */
  step(batch: Example[], rate: number, random: Random): Promise<number>;
  /** After at least one step. */
  state(): Promise<TrainingState>;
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
  const hidden = start.parameters.get('0.up.bias')!.data.length; // an earlier model keeps its own shape

  // Both are as the graph last built has them.
  let masking: ReturnType<typeof masks>;
  let bundles: Bundle[];
  function build(precision: Precision) {
    masking = masks(hidden, recipe.dropout);
    bundles = bundlesOf(start.parameters, precision === 'float32');
    const vectors = new Map(bundles.map(({ name, length }) => [name, input(name, [length])]));
    const parameters = new Map(bundles.flatMap((bundle) => tensorsIn(bundle, vectors.get(bundle.name)!)));
    const features = input('features', [any, start.mean.length]);
    const logProbabilities =
      network?.build(features, parameters, { ...masking, precision }) ??
      head(features, frozen ? adapted(frozen, parameters) : parameters, masking.dropout);
    const loss = objective.loss(logProbabilities).mul(input('perLabel', []));
    const slopes = gradients(loss, [...parameters.values()]);
    const byName = new Map([...parameters.keys()].map((name, i) => [name, slopes[i]!]));
    const joined = bundles.map((bundle) => joinTensors(bundle, byName));
    const outputs: Record<string, Tensor> = { loss };
    for (const [name, value] of adamW(vectors, joined, recipe.weightDecay)) outputs[next(name)] = value;
    return outputs;
  }
  function stateFeeds({ weights, averages }: TrainingState): Feeds {
    return Object.fromEntries(
      bundles.flatMap((bundle) => [
        [bundle.name, joinValues(bundle, (name) => weights.parameters.get(name))],
        ...averageNames(bundle.name).map((own, i) => [
          own,
          joinValues(bundle, (name) => averages.get(averageNames(name)[i]!)),
        ]),
      ]),
    );
  }
  const averageIn = (carried: Map<string, Value>, i: number) =>
    bundles
      .flatMap((bundle) => valuesIn(bundle, carried.get(averageNames(bundle.name)[i]!)!))
      .map(([name, value]): [string, Value] => [averageNames(name)[i]!, value]);
  function feedsOf(examples: Example[], rate: number, step: number, random: Random): Feeds {
    const batch = batchFeeds(examples, start, recipe, random, objective);
    const numbers = { perLabel: one(1 / batch.labels), rate: one(rate), step: one(step) };
    return { ...batch.feeds, ...masking.feeds(batch.frames, random), ...numbers };
  }

  let [given, steps]: [TrainingState | undefined, number] = [undefined, 0];
  const session = await compileFastest(
    {
      job: network ? 'deepLearning' : 'learning',
      id: `${network?.id ?? start.mean.length} ${hidden} ${start.parameters.size}`,
      build,
      *samples() {
        const first = stateFeeds({ weights: start, averages: new Map(), step: 0 });
        for (const [i, batch] of trials.entries())
          yield { ...(!i && first), ...feedsOf(batch, 0, i + 1, new Random(0)) };
      },
      // The running mean of the gradient.
      judged: (carried) => new Map(averageIn(carried, 0)),
      pooled: !network,
    },
    network?.machine ?? { devices },
  );
  return {
    startFrom(state) {
      [given, steps] = [state, state.step];
    },
    async step(examples, rate, random) {
      const feeds = { ...(given && stateFeeds(given)), ...feedsOf(examples, rate, ++steps, random) };
      given = undefined;
      return (await session.run(feeds)).loss!.data[0]!;
    },
    async state() {
      const carried = await session.carried();
      const parameters = new Map(bundles.flatMap((bundle) => valuesIn(bundle, carried.get(bundle.name)!)));
      const averages = new Map([0, 1].flatMap((i) => averageIn(carried, i)));
      return { weights: { ...start, parameters }, averages, step: steps };
    },
    [Symbol.asyncDispose]: () => session[Symbol.asyncDispose](),
  };
}
