import type { Value } from './runtime.ts';

/** Sequences of [frames, width], end to end. */
export function joinedRows(parts: Value[]): Value {
  const data = new Float32Array(parts.reduce((sum, part) => sum + part.data.length, 0));
  let at = 0;
  for (const part of parts) {
    data.set(part.data, at);
    at += part.data.length;
  }
  return { data, shape: [data.length / parts[0]!.shape[1]!, parts[0]!.shape[1]!] };
}
