/** The only module that touches ONNX Runtime. */
import { createRequire } from 'node:module';
import type * as Ort from 'onnxruntime-node';
import { toOnnx } from './onnx.ts';
import { prepareWeights } from './prepared-weights.ts';
import type { Device } from './providers.ts';
import { any, input, type Tensor } from './tensor.ts';

// Since 1.29 the native library uploads telemetry unless this is set before it loads.
process.env.ORT_DISABLE_TELEMETRY = '1';
const ort: typeof Ort = createRequire(import.meta.url)('onnxruntime-node');

export interface Value<T = Float32Array> {
  data: T;
  shape: number[];
}
export type Feeds = Record<string, Value<Float32Array | Int32Array>>;

export interface Session<Output extends string> extends AsyncDisposable {
  /** Every output is float32. Feeds that the graph does not use are ignored. */
  run(feeds: Feeds): Promise<Record<Output, Value>>;
  /** What the last run left for the next, by the inputs' names. */
  carried(): Promise<Map<string, Value>>;
}

/** An output of this name is not given back. It is a vector, and stays on the device as the input `name` of a run that omits it. */
export const next = (name: string) => `next.${name}`;

const toValue = ({ data, dims }: Ort.Tensor) => ({ data, shape: dims }) as Value;

export const runtimeVersion = ort.env.versions.node ?? ort.env.versions.common;

export interface CompileOptions {
  /** Operators that it lacks run on the CPU. */
  device?: Device;
  /** Where prepared copies of pretrained weights are kept. Without it they are prepared in memory. */
  preparedFolder?: string;
  /** Small graphs run faster on one thread. The default is one for each core. */
  threads?: number;
  /**
   * Keeps memory between runs, which is faster. The pool grows by doubling, and under Electron one allocation near
   * 2 GiB ends the process, so it is only for graphs whose size has a small bound.
   */
  pooled?: boolean;
}

export async function compile<Output extends string>(
  outputs: Record<Output, Tensor>,
  { preparedFolder, threads, pooled = false, device = 'cpu' }: CompileOptions = {},
): Promise<Session<Output>> {
  const external = preparedFolder ? prepareWeights(Object.values(outputs), preparedFolder) : undefined;
  // Core ML has no fused attention, and WebGPU's is wrong on some adapters.
  const fused = device === 'cpu' || device === 'cuda';
  const { model, looped } = toOnnx(outputs, external, fused);
  const wanted = Object.keys(outputs).filter((name) => !name.startsWith(next('')));
  const carried = Object.keys(outputs).flatMap((name) => (wanted.includes(name) ? [] : name.slice(next('').length)));
  const staysOnGpu = device === 'webgpu' && carried.length > 0;
  const options: Ort.InferenceSession.SessionOptions = {
    // With the CPU listed too, a missing device would be passed over in silence. A loop runs on the CPU, and would
    // otherwise send each of its rounds to the GPU and wait.
    executionProviders: [device === 'webgpu' && looped.length ? { name: device, forceCpuNodeNames: looped } : device],
    logSeverityLevel: 4, // failures are thrown
    enableMemPattern: false, // it plans again for every new shape, and ours keep changing; DirectML forbids it
    enableCpuMemArena: pooled,
    ...(threads && { intraOpNumThreads: threads }),
    extra: {
      // This fusion crashes the process on a layer norm without a bias.
      optimization: { disable_specified_optimizers: 'SkipLayerNormFusion' },
      session: {
        // Each session has its own threads, which would otherwise spin while another session or our own code works.
        force_spinning_stop: '1',
        set_denormal_as_zero: '1',
        ...(preparedFolder && { model_external_initializers_file_folder_path: preparedFolder }),
      },
    },
  };
  const locations = Object.fromEntries(carried.map((name) => [next(name), 'gpu-buffer' as const]));
  const session = await ort.InferenceSession.create(model, {
    ...options,
    ...(staysOnGpu && { preferredOutputLocation: locations }),
  });
  // Asking a tensor on the GPU for its data ends the process, so a graph copies it out.
  const copier =
    staysOnGpu && (await ort.InferenceSession.create(toOnnx({ y: input('x', [any]).mul(1) }).model, options));
  const held = new Map<string, Ort.Tensor>();
  function hold(name: string, tensor: Ort.Tensor) {
    // Memory on a GPU is not collected in time.
    if (held.get(name)?.location === 'gpu-buffer') held.get(name)!.dispose();
    held.set(name, tensor);
  }
  return {
    async run(feeds) {
      const given = session.inputNames.map((name) => {
        const feed = feeds[name];
        if (!feed && !held.has(name)) throw new Error(`No value was given for the input ${name}`);
        if (!feed) return [name, held.get(name)];
        return [name, new ort.Tensor(feed.data instanceof Int32Array ? 'int32' : 'float32', feed.data, feed.shape)];
      });
      const results = await session.run(Object.fromEntries(given));
      for (const name of carried) hold(name, results[next(name)]!);
      return Object.fromEntries(wanted.map((name) => [name, toValue(results[name]!)])) as Record<Output, Value>;
    },
    async carried() {
      const values = new Map<string, Value>();
      for (const [name, x] of held) values.set(name, toValue(copier ? (await copier.run({ x })).y! : x));
      return values;
    },
    async [Symbol.asyncDispose]() {
      for (const tensor of held.values()) if (tensor.location === 'gpu-buffer') tensor.dispose();
      held.clear();
      if (copier) await copier.release();
      await session.release();
    },
  };
}
