/** The CTC head: the part that learns a language. It maps the base's features to its units, 50 times a second. */
import { compileFastest, type Machine, type Precision } from './graph/devices.ts';
import { depthwise, frameBlock, layerNorm, linear } from './graph/layers.ts';
import { compile, type Session, type Value } from './graph/runtime.ts';
import { any, constant, input, type Tensor } from './graph/tensor.ts';
import type { Random } from './training/random.ts';

export interface HeadShape {
  width: number;
  hidden: number;
  blocks: number;
  kernel: number;
}

/** Of each channel. */
export interface Statistics {
  mean: Float32Array;
  deviation: Float32Array;
}

/** The statistics are the features', over the speech first learned from. */
export interface HeadWeights extends Statistics {
  parameters: Map<string, Value>;
}

export interface Making {
  precision: Precision;
  /** In training: of the hidden units, and of a share of whole channels. */
  dropout?(x: Tensor): Tensor;
  thin?(x: Tensor, share: number): Tensor;
}

/** A large graph that takes the place of `head`. */
export interface Network {
  id: string;
  machine: Machine;
  build(features: Tensor, parameters: Map<string, Tensor>, making: Making): Tensor;
}

/** Blank frames put around each utterance, in training and in use alike. */
export const margin = 3;

/** [frames, features], standardised → [frames, labels], log-probabilities. */
export function head(features: Tensor, parameters: Map<string, Tensor>, dropout = (x: Tensor) => x): Tensor {
  const p = (name: string) => parameters.get(name)!;
  const dense = (name: string, x: Tensor) => linear(x, p(`${name}.weight`), p(`${name}.bias`));
  let x = dense('input', features);
  for (let i = 0; parameters.has(`${i}.kernel`); i++) {
    const mixed = layerNorm(depthwise(x, p(`${i}.kernel`)));
    x = x.add(dense(`${i}.down`, dropout(dense(`${i}.up`, mixed).swish())));
  }
  return dense('output', layerNorm(x)).logSoftmax();
}

/** The `frozen` parameters, with an adapter's changes to them. */
export function adapted(frozen: Map<string, Value>, changes: Map<string, Tensor>): Map<string, Tensor> {
  return new Map(
    [...constants(frozen)].map(([name, value]) => {
      const change = changes.get(name) ?? changes.get(`${name}.left`)?.matmul(changes.get(`${name}.right`)!);
      return [name, change ? value.add(change) : value];
    }),
  );
}

const constants = (values: Map<string, Value>) =>
  new Map([...values].map(([name, { data, shape }]) => [name, constant(data, shape)]));

export function initialParameters(shape: HeadShape, features: number, labels: number, random: Random) {
  const parameters = new Map<string, Value>();
  const uniform = (name: string, rows: number, columns: number, gain = 1) => {
    const data = Float32Array.from(
      { length: rows * columns },
      () => (gain * random.between(-1, 1)) / Math.sqrt(columns),
    );
    parameters.set(name, { data, shape: [rows, columns] });
  };
  const dense = (name: string, rows: number, columns: number) => {
    uniform(`${name}.weight`, rows, columns);
    parameters.set(`${name}.bias`, { data: new Float32Array(rows), shape: [rows] });
  };
  dense('input', shape.width, features);
  for (let i = 0; i < shape.blocks; i++) {
    uniform(`${i}.kernel`, shape.width, shape.kernel);
    dense(`${i}.up`, shape.hidden, shape.width);
    dense(`${i}.down`, shape.width, shape.hidden);
  }
  dense('output', labels, shape.width);
  return parameters;
}

export function headTensors({ mean, deviation, parameters }: HeadWeights): Map<string, Value> {
  const vector = (data: Float32Array) => ({ data, shape: [data.length] });
  return new Map([['mean', vector(mean)], ['deviation', vector(deviation)], ...parameters]);
}

export function headFromTensors(tensors: Map<string, Value>): HeadWeights {
  const parameters = new Map([...tensors].filter(([name]) => name !== 'mean' && name !== 'deviation'));
  return { mean: tensors.get('mean')!.data, deviation: tensors.get('deviation')!.data, parameters };
}

export class Head implements AsyncDisposable {
  readonly #weights: HeadWeights;
  readonly #session: Session<'logProbabilities'>;

  private constructor(weights: HeadWeights, session: Session<'logProbabilities'>) {
    this.#weights = weights;
    this.#session = session;
  }

  static async load(weights: HeadWeights, adapter = new Map<string, Value>(), network?: Network): Promise<Head> {
    const parameters = adapted(weights.parameters, constants(adapter));
    const features = input('features', [any, weights.mean.length]);
    if (!network) return new Head(weights, await compile({ logProbabilities: head(features, parameters) }));
    const build = (precision: Precision) => ({ logProbabilities: network.build(features, parameters, { precision }) });
    const samples = () =>
      [10, 16].map((blocks) => {
        const data = Float32Array.from({ length: blocks * frameBlock * features.width }, (_, i) => Math.sin(i * i));
        return { features: { data, shape: [blocks * frameBlock, features.width] } };
      });
    const work = { job: 'deepListening' as const, id: network.id, build, samples };
    return new Head(weights, await compileFastest(work, network.machine));
  }

  /** An utterance's features → [frames, labels], log-probabilities. */
  async posteriors({ data, shape: [frames = 0, width = 0] }: Value): Promise<Value> {
    const { mean, deviation } = this.#weights;
    const rows = Math.ceil((frames + 2 * margin) / frameBlock) * frameBlock;
    const padded = new Float32Array(rows * width);
    for (let row = 0; row < data.length; row += width) {
      for (let c = 0; c < width; c++) padded[margin * width + row + c] = (data[row + c]! - mean[c]!) / deviation[c]!;
    }
    const { logProbabilities } = await this.#session.run({ features: { data: padded, shape: [rows, width] } });
    const labels = logProbabilities.shape[1]!;
    return {
      data: logProbabilities.data.subarray(margin * labels, (margin + frames) * labels),
      shape: [frames, labels],
    };
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#session[Symbol.asyncDispose]();
  }
}
