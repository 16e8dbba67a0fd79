/** Streamed resampling, by default to 16 kHz: a polyphase windowed-sinc filter, run as one convolution. */
import { convolve } from '../graph/layers.ts';
import { compile } from '../graph/runtime.ts';
import { any, constant, input } from '../graph/tensor.ts';
import { SampleWindow } from './sample-window.ts';
import { sampleRate as speechRate } from './spectrum.ts';

const zeroCrossings = 24;
const passBand = 0.96;
const mostPhases = 640; // exact for every usual rate; 11,025 Hz needs them all
const fewestPhases = 16; // one phase alone would make a slow matrix-vector product

/** `phases` samples out for every `stride` in: the nearest such ratio to the true one. */
function ratio(rate: number, sampleRate: number): { phases: number; stride: number } {
  const error = (phases: number) =>
    Math.abs(Math.round((phases * rate) / sampleRate) * sampleRate - phases * rate) / phases;
  let phases = fewestPhases;
  for (let candidate = phases; candidate <= mostPhases; candidate++)
    if (error(candidate) < error(phases)) phases = candidate;
  return { phases, stride: Math.round((phases * rate) / sampleRate) };
}

export async function* resample(
  blocks: AsyncIterable<Float32Array>,
  rate: number,
  sampleRate = speechRate,
): AsyncGenerator<Float32Array> {
  if (rate === sampleRate) return yield* blocks;
  const { phases, stride } = ratio(rate, sampleRate);
  const cutoff = passBand * Math.min(1, phases / stride);
  const reach = Math.ceil(zeroCrossings / cutoff);
  const size = stride + 2 * reach;
  const kernel = Float32Array.from({ length: phases * size }, (_, i) => {
    const distance = (i % size) - reach - (Math.floor(i / size) * stride) / phases;
    const angle = Math.PI * distance * cutoff;
    const window = Math.abs(distance) < reach ? Math.cos((Math.PI * distance) / (2 * reach)) ** 2 : 0;
    return cutoff * (angle ? Math.sin(angle) / angle : 1) * window;
  });
  const filtered = convolve(input('samples', [1, 1, any]), constant(kernel, [phases, 1, size]), undefined, { stride });
  await using session = await compile({ resampled: filtered.transpose(0, 2, 1) }, { threads: 1 });

  const window = new SampleWindow(blocks);
  await using _ = window;
  const steps = Math.ceil(sampleRate / phases);
  for (let made = 0; ; made += steps * phases) {
    // Each second starts from its true position, so an inexact ratio never drifts.
    const from = Math.round((made * rate) / sampleRate) - reach;
    const data = new Float32Array(steps * stride + 2 * reach);
    data.set(await window.read(Math.max(0, from), from + data.length), Math.max(0, -from));
    window.dropBefore(from);
    const left = Math.round((window.end * sampleRate) / rate) - made;
    if (left <= 0) return;
    const { resampled } = await session.run({ samples: { data, shape: [1, 1, data.length] } });
    yield resampled.data.subarray(0, left);
  }
}
