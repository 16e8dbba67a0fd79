/** A voice print is the mean of the base's features over some speech. */
import type { Value } from '../graph/runtime.ts';
import { framesOf } from '../training/batches.ts';

export interface Print {
  mean: Float32Array;
  frames: number;
}

export function printOf({ data, shape: [all = 0, width = 0] }: Value, from = 0, to = all): Print {
  const mean = new Float32Array(width);
  for (let row = from * width; row < to * width; row += width)
    for (let c = 0; c < width; c++) mean[c]! += data[row + c]!;
  for (let c = 0; c < width; c++) mean[c]! /= to - from;
  return { mean, frames: to - from };
}

/** One for each whole run of `size` frames. */
export function blockPrints(features: Value, size: number): Print[] {
  const length = Math.floor(features.shape[0]! / size);
  return Array.from({ length }, (_, i) => printOf(features, i * size, (i + 1) * size));
}

export function pooled(prints: Print[]): Print {
  const all = framesOf(prints);
  const mean = new Float32Array(prints[0]!.mean.length);
  for (const print of prints) for (let c = 0; c < mean.length; c++) mean[c]! += (print.mean[c]! * print.frames) / all;
  return { mean, frames: all };
}

export function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let c = 0; c < a.length; c++) sum += a[c]! * b[c]!;
  return sum;
}

export function squaredDistance(a: Print, b: Print): number {
  let sum = 0;
  for (let c = 0; c < a.mean.length; c++) sum += (a.mean[c]! - b.mean[c]!) ** 2;
  return sum;
}

export const less = (print: Print, { mean }: Print): Print => ({
  ...print,
  mean: print.mean.map((x, c) => x - mean[c]!),
});

/** [prints, width] */
export function stacked(prints: Print[]): Value {
  const width = prints[0]!.mean.length;
  const data = new Float32Array(prints.length * width);
  for (const [i, { mean }] of prints.entries()) data.set(mean, i * width);
  return { data, shape: [prints.length, width] };
}
