/** Mel spectra as graph operations: 25 ms frames, every 10 ms. */
import { linear } from '../graph/layers.ts';
import { any, concat, constant, type Tensor } from '../graph/tensor.ts';

/** Every model here hears 16 kHz mono. */
export const sampleRate = 16000;
export const frameLength = 400;
export const hop = 160;
const hopsInFrame = Math.ceil(frameLength / hop);

/** The samples that `frames` frames cover, as the rows that `powerSpectrum` takes. Missing ones are silence. */
export function hopRows(samples: Float32Array, frames: number) {
  const rows = frames + hopsInFrame - 1;
  const data = new Float32Array(rows * hop);
  data.set(samples.subarray(0, data.length));
  return { data, shape: [rows, hop] };
}

/**
 * [hops, 160] → [frames, size / 2 + 1]. `filter` is given one row of the Fourier transform and folds into it whatever
 * linear steps come first, such as the window.
 */
export function powerSpectrum(hops: Tensor, size: number, filter: (row: Float64Array) => Float64Array): Tensor {
  const bins = size / 2 + 1;
  const basis = new Float32Array(2 * bins * frameLength);
  const cosine = Float64Array.from({ length: size }, (_, i) => Math.cos((2 * Math.PI * i) / size));
  const row = new Float64Array(frameLength);
  for (let k = 0; k < 2 * bins; k++) {
    const phase = k < bins ? 0 : size / 4;
    for (let i = 0; i < frameLength; i++) row[i] = cosine[((k % bins) * i + phase) % size]!;
    basis.set(filter(row), k * frameLength);
  }
  const frames = concat(1, [hops.slice(0, 0, -2), hops.slice(0, 1, -1), hops.slice(0, 2)]).slice(1, 0, frameLength);
  const parts = linear(frames, constant(basis, [2 * bins, frameLength]));
  return parts.mul(parts).reshape(any, 2, bins).sum([1]).reshape(any, bins);
}

/** Triangular filters over `positions` (one for each Fourier bin), from each edge to the next but one. */
export function melFilters(positions: number[], edges: number[], gain: (width: number) => number = () => 1): Tensor {
  const filters = new Float32Array((edges.length - 2) * positions.length);
  for (let m = 0; m < edges.length - 2; m++) {
    const [left, centre, right] = edges.slice(m, m + 3) as [number, number, number];
    positions.forEach((at, bin) => {
      const height = Math.max(0, Math.min((at - left) / (centre - left), (right - at) / (right - centre)));
      filters[m * positions.length + bin] = height * gain(right - left);
    });
  }
  return constant(filters, [edges.length - 2, positions.length]);
}

export function evenlySpaced(from: number, to: number, count: number): number[] {
  return Array.from({ length: count }, (_, i) => from + ((to - from) * i) / (count - 1));
}
