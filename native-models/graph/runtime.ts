/** The only module that touches ONNX Runtime. */
import { createRequire } from 'node:module';
import type * as Ort from 'onnxruntime-node';
import { toOnnx } from './onnx.ts';
import { prepareWeights } from './prepared-weights.ts';
import type { Device } from './providers.ts';
import type { Tensor } from './tensor.ts';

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
}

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
  const session = await ort.InferenceSession.create(toOnnx(outputs, external, fused), {
    executionProviders: [device], // with the CPU listed too, a missing device would be passed over in silence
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
  });
  return {
    async run(feeds) {
      const given = session.inputNames.map((name) => {
        const feed = feeds[name];
        if (!feed) throw new Error(`No value was given for the input ${name}`);
        return [name, new ort.Tensor(feed.data instanceof Int32Array ? 'int32' : 'float32', feed.data, feed.shape)];
      });
      const results = Object.entries(await session.run(Object.fromEntries(given)));
      return Object.fromEntries(results.map(([name, { data, dims }]) => [name, { data, shape: dims }])) as Record<
        Output,
        Value
      >;
    },
    [Symbol.asyncDispose]: () => session.release(),
  };
}
