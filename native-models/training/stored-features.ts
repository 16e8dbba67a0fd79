/** Features at one byte each: per channel a float32 step and floor, then [frames, width] levels. */
import type { Value } from '../graph/runtime.ts';

export interface StoredFeatures {
  frames: number;
  width: number;
  /** A value is floor + step × level. */
  step: Float32Array;
  floor: Float32Array;
  levels: Uint8Array;
}

export function packFeatures({ data, shape: [frames = 0, width = 0] }: Value): Uint8Array {
  const bytes = new Uint8Array((8 + frames) * width);
  const step = new Float32Array(bytes.buffer, 0, width);
  const floor = new Float32Array(bytes.buffer, 4 * width, width).fill(Infinity);
  const peak = new Float32Array(width).fill(-Infinity);
  for (let row = 0; row < data.length; row += width) {
    for (let c = 0; c < width; c++) {
      const value = data[row + c]!;
      if (value < floor[c]!) floor[c] = value;
      if (value > peak[c]!) peak[c] = value;
    }
  }
  for (let c = 0; c < width; c++) step[c] = (peak[c]! - floor[c]!) / 255 || 1;
  for (let row = 0; row < data.length; row += width) {
    for (let c = 0; c < width; c++) bytes[8 * width + row + c] = (data[row + c]! - floor[c]!) / step[c]! + 0.5;
  }
  return bytes;
}

export function unpackFeatures(bytes: Uint8Array, width: number): StoredFeatures {
  const ranges = new Float32Array(new Uint8Array(bytes.subarray(0, 8 * width)).buffer);
  const levels = bytes.subarray(8 * width);
  return {
    frames: levels.length / width,
    width,
    step: ranges.subarray(0, width),
    floor: ranges.subarray(width),
    levels,
  };
}

export function toFloats({ frames, width, step, floor, levels }: StoredFeatures): Value {
  const data = new Float32Array(levels.length);
  for (let row = 0; row < data.length; row += width) {
    for (let c = 0; c < width; c++) data[row + c] = floor[c]! + step[c]! * levels[row + c]!;
  }
  return { data, shape: [frames, width] };
}

/** The mean and deviation of each channel. */
export function channelStatistics(all: Iterable<StoredFeatures>, width: number) {
  const [sum, squares] = [new Float64Array(width), new Float64Array(width)];
  let frames = 0;
  for (const features of all) {
    const { data } = toFloats(features);
    for (let row = 0; row < data.length; row += width) {
      for (let c = 0; c < width; c++) {
        sum[c]! += data[row + c]!;
        squares[c]! += data[row + c]! ** 2;
      }
    }
    frames += features.frames;
  }
  return {
    mean: Float32Array.from(sum, (total) => total / frames),
    deviation: Float32Array.from(sum, (total, c) =>
      Math.sqrt(Math.max(1e-8, squares[c]! / frames - (total / frames) ** 2)),
    ),
  };
}
