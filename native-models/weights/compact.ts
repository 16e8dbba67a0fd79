/** Writes a model's weights at under a third of their size, with no change to any result on the CPU. */
import { writeWholeFile } from '../whole-file.ts';
import { type Checkpoint, fingerprintKey, scalesOf } from './checkpoint.ts';
import { quantise, rowScales } from './quantise.ts';
import { writeHeader } from './safetensors.ts';

/** The matrices that the CPU only ever uses in int8. Embeddings, convolutions and stems are used as they are. */
const linearLayer = /\.layers\.\d+\..*(_proj|fc\d|_dense|linear_\w+|pointwise_conv\d)\.weight$/;

type Stored = [name: string, { dtype: string; shape: number[]; bytes: number; data: ArrayBufferView }];

function stored(name: string, dtype: string, shape: number[], data: ArrayBufferView): Stored {
  return [name, { dtype, shape, bytes: data.byteLength, data }];
}

function compact(name: string, shape: number[], floats: Float32Array): Stored[] {
  if (linearLayer.test(name)) {
    const scales = rowScales(floats, shape[0]!);
    return [stored(name, 'I8', shape, quantise(floats, scales)), stored(scalesOf(name), 'F32', [shape[0]!], scales)];
  }
  // Whisper was trained in half precision, and is published in full.
  const fitsHalf = floats.every((value) => Math.f16round(value) === value);
  return [fitsHalf ? stored(name, 'F16', shape, new Float16Array(floats)) : stored(name, 'F32', shape, floats)];
}

/** The file's metadata holds the original tensors' fingerprints, so that both copies count as the same model. */
export function writeCompact(checkpoint: Checkpoint, names: string[], path: string): void {
  const tensors = names.flatMap((name) => compact(name, checkpoint.shape(name), checkpoint.read(name)));
  const fingerprints = Object.fromEntries(names.map((name) => [fingerprintKey(name), checkpoint.fingerprint(name)]));
  const bodies = tensors.map(([, { data }]) => new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
  writeWholeFile(path, [writeHeader(tensors, fingerprints), ...bodies]);
}
