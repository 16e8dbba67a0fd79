/** Pretrained weights are transposed and quantised once, into a file that the runtime maps at every later start. */
import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { writeWholeFile } from '../whole-file.ts';
import { bytesOf, type ExternalData } from './onnx.ts';
import { type Constant, sourcesOf, type Tensor } from './tensor.ts';

const elementBytes = { float32: 4, int8: 1, uint8: 1, int32: 4, int64: 8 };
const alignment = 64;

export function prepareWeights(results: Tensor[], folder: string): ExternalData {
  const stored = new Map<string, Constant>();
  const ranges: ExternalData['ranges'] = new Map();
  let size = 0;
  for (const [source, { shape, type }] of sourcesOf(results)) {
    if (source.kind !== 'constant' || !source.storedAs || stored.has(source.storedAs)) continue;
    const length = shape.reduce((a, b) => a * b, elementBytes[type]);
    stored.set(source.storedAs, source);
    ranges.set(source.storedAs, { offset: size, length });
    size += Math.ceil(length / alignment) * alignment;
  }

  const digest = createHash('sha256').update(JSON.stringify([...ranges]));
  const file = `${digest.digest('hex').slice(0, 24)}.weights`;
  if (statSync(join(folder, file), { throwIfNoEntry: false })?.size !== size) {
    const chunks = stored.values().flatMap((constant) => {
      const bytes = bytesOf(constant.read());
      return [bytes, new Uint8Array(-bytes.length & (alignment - 1))];
    });
    writeWholeFile(join(folder, file), chunks);
  }
  return { file, ranges };
}
