/**
 * Runs a large graph on the fastest device that gets it right. Each GPU is tried on the graph itself, against the CPU
 * in float32, and one that fails later gives way to the CPU.
 */

import type { Device } from './providers.ts';
import { type CompileOptions, compile, type Feeds, type Session, type Value } from './runtime.ts';
import { input, type Tensor } from './tensor.ts';

export type Precision = 'int8' | 'float32';
export type Job = 'listening' | 'contact' | 'learning' | 'deepListening' | 'deepLearning';

export interface Work<Output extends string> {
  job: Job;
  /** Differs wherever the graph does. */
  id: string;
  build(precision: Precision): Record<Output, Tensor>;
  /** Of two lengths, since some devices plan anew for each. The last is timed. */
  samples(): Iterable<Feeds>;
  /** Only for a graph that carries values from run to run: what of them must agree, as the outputs must. */
  judged?(carried: Map<string, Value>): Map<string, Value>;
  pooled?: boolean;
}

/** Holds what trials have shown, so that each is run once. */
export interface Devices {
  /** `trial` gives the seconds taken, and throws if the device fails or is wrong. */
  choose(work: { job: Job; id: string }, trial: (device: Device) => Promise<number>): Promise<Device>;
  failed(work: { job: Job; id: string }, device: Device, error: unknown): void;
}

export interface Machine extends Pick<CompileOptions, 'preparedFolder'> {
  /** On the CPU; int8 if not given. The GPU providers have no int8 product, so they work in float32. */
  precision?: Precision;
  /** Without it, the CPU. */
  devices?: Devices;
}

/** Of the RMS. Half precision and TensorFloat stay well within it, and int8 on the CPU is further off. */
const tolerance = 0.03;

/** The session has gone over to the CPU, without what it carried. */
export class CarriedLost extends Error {}

/** A GPU that has been lost, as in sleep, can answer with nothing but zeros or NaN. */
function checkSound(values: Iterable<Value>): void {
  let size = 0;
  for (const { data } of values) for (let i = 0; i < data.length; i++) size += Math.abs(data[i]!);
  if (!size || !Number.isFinite(size)) throw new Error('it gave no result');
}

/** Throws if the device is not there. */
export async function probe(device: Device): Promise<void> {
  await using session = await compile({ y: input('x', [1]).relu() }, { device });
  await session.run({ x: { data: Float32Array.of(1), shape: [1] } });
}

export function differenceFrom(expected: Value, given: Value): number {
  if (`${expected.shape}` !== `${given.shape}`) return Infinity;
  let [error, size] = [0, 1e-20];
  for (let i = 0; i < expected.data.length; i++) {
    error += (given.data[i]! - expected.data[i]!) ** 2;
    size += expected.data[i]! ** 2;
  }
  return Math.sqrt(error / size);
}

export async function compileFastest<Output extends string>(
  work: Work<Output>,
  { precision = 'int8', preparedFolder, devices }: Machine = {},
): Promise<Session<Output>> {
  const open = (device: Device, own = device === 'cpu' ? precision : 'float32') =>
    compile(work.build(own), { preparedFolder, device, pooled: work.pooled });
  async function runSamples(opening: Promise<Session<Output>>) {
    await using session = await opening;
    let [results, seconds] = [{} as Record<Output, Value>, 0];
    for (const feeds of work.samples()) {
      const start = performance.now();
      results = await session.run(feeds);
      seconds = (performance.now() - start) / 1000;
    }
    return {
      results: new Map([...Object.entries<Value>(results), ...(work.judged?.(await session.carried()) ?? [])]),
      seconds,
    };
  }
  async function trial(device: Device): Promise<number> {
    const { results, seconds } = await runSamples(open(device));
    const expected = device === 'cpu' ? [] : (await runSamples(open('cpu', 'float32'))).results;
    for (const [name, value] of expected) {
      if (!(differenceFrom(value, results.get(name)!) < tolerance))
        throw new Error("its results differ from the CPU's");
    }
    return seconds;
  }

  let device = (await devices?.choose(work, trial)) ?? 'cpu';
  function fallBack(error: unknown): Promise<Session<Output>> {
    if (device === 'cpu') throw error;
    devices!.failed(work, device, error);
    device = 'cpu';
    return open(device);
  }
  let session = await open(device).catch(fallBack);
  async function guarded<T>(use: () => Promise<T>, valuesOf: (result: T) => Iterable<Value>): Promise<T> {
    try {
      const result = await use();
      if (device !== 'cpu') checkSound(valuesOf(result));
      return result;
    } catch (error) {
      const failed = session;
      session = await fallBack(error);
      await Promise.allSettled([failed[Symbol.asyncDispose]()]);
      if (work.judged) throw new CarriedLost();
      return use();
    }
  }
  return {
    run: (feeds) => guarded(() => session.run(feeds), Object.values<Value>),
    carried: () =>
      guarded(
        () => session.carried(),
        (all) => all.values(),
      ),
    [Symbol.asyncDispose]: () => session[Symbol.asyncDispose](),
  };
}
