/**
 * Parameters laid end to end in vectors, for the optimiser. A GPU pays for each operation and wants one long vector.
 * The CPU wants one for each parameter, which stays in its cache.
 */
import type { Value } from '../graph/runtime.ts';
import { concat, type Tensor } from '../graph/tensor.ts';

export interface Bundle {
  name: string;
  length: number;
  parts: { name: string; shape: number[]; start: number; end: number }[];
}

export function bundlesOf(parameters: Map<string, Value>, together: boolean): Bundle[] {
  return (together ? [[...parameters]] : [...parameters].map((own) => [own])).map((members) => {
    let length = 0;
    const parts = members.map(([name, { data, shape }]) => {
      length += data.length;
      return { name, shape, start: length - data.length, end: length };
    });
    return { name: parts[0]!.name, length, parts };
  });
}

export const tensorsIn = ({ parts }: Bundle, vector: Tensor) =>
  parts.map(({ name, shape, start, end }): [string, Tensor] => [
    name,
    (parts.length > 1 ? vector.slice(0, start, end) : vector).reshape(...shape),
  ]);

export function joinTensors({ parts }: Bundle, tensors: Map<string, Tensor>): Tensor {
  const vectors = parts.map(({ name, start, end }) => tensors.get(name)!.reshape(end - start));
  return parts.length > 1 ? concat(0, vectors) : vectors[0]!;
}

export const valuesIn = ({ parts }: Bundle, { data }: Value) =>
  parts.map(({ name, shape, start, end }): [string, Value] => [name, { data: data.subarray(start, end), shape }]);

/** A part that is not given is zero. */
export function joinValues({ length, parts }: Bundle, valueFor: (name: string) => Value | undefined): Value {
  const data = new Float32Array(length);
  for (const { name, start } of parts) data.set(valueFor(name)?.data ?? [], start);
  return { data, shape: [length] };
}
