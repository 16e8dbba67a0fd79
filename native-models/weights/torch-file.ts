/**
 * A PyTorch checkpoint: an uncompressed zip with a pickle that describes the tensors, and a file for each one's bytes.
 * Nothing that the pickle names is run: every name but those of tensors and dictionaries stands for an empty object.
 */
import { Parser } from 'pickleparser';
import { Problem } from '../problem.ts';
import type { ReadBytes, TensorEntry } from './safetensors.ts';

const mostPickleBytes = 20e6;
const dtypes: Record<string, [string, number]> = {
  FloatStorage: ['F32', 4],
  HalfStorage: ['F16', 2],
  BFloat16Storage: ['BF16', 2],
};

/** Where each member's bytes lie, by its name below the zip's one folder. Zip libraries cannot give that without reading them. */
function membersOf(size: number, read: ReadBytes): Map<string, { start: number; length: number }> {
  const bytes = (offset: number, length: number) => Buffer.from(read(offset, length));
  const tail = bytes(Math.max(0, size - 512), 512);
  const [end, end64] = [tail.lastIndexOf('PK\x05\x06'), tail.lastIndexOf('PK\x06\x06')];
  const [length, offset] =
    end64 < 0
      ? [12, 16].map((at) => tail.readUInt32LE(end + at))
      : [40, 48].map((at) => Number(tail.readBigUInt64LE(end64 + at)));
  const directory = bytes(offset!, Math.min(length!, mostPickleBytes));
  const members = new Map<string, { start: number; length: number }>();
  for (let at = 0; at < directory.length;) {
    const [nameLength, extraLength, commentLength] = [28, 30, 32].map((field) =>
      directory.readUInt16LE(at + field),
    ) as [number, number, number];
    if (directory.readUInt16LE(at + 10)) throw new RangeError('compressed');
    // Values that overflow are in the zip64 field, in this order.
    let wide = at + 46 + nameLength + 4 - 8;
    const [stored, , header] = [24, 20, 42].map((field) => {
      if (directory.readUInt32LE(at + field) < 0xffffffff) return directory.readUInt32LE(at + field);
      wide += 8;
      return Number(directory.readBigUInt64LE(wide));
    }) as [number, number, number];
    const local = bytes(header, 30);
    const name = directory.toString('utf8', at + 46, at + 46 + nameLength);
    members.set(name.slice(name.indexOf('/') + 1), {
      start: header + 30 + local.readUInt16LE(26) + local.readUInt16LE(28),
      length: stored,
    });
    at += 46 + nameLength + extraLength + commentLength;
  }
  return members;
}

function tensorsIn(size: number, read: ReadBytes): Map<string, TensorEntry> {
  const members = membersOf(size, read);
  type Storage = [kind: string, type: { storage: string }, key: string];
  // The parser calls these with `new` as well as without, which rules out arrow functions.
  function rebuild([, { storage }, key]: Storage, offset: number, shape: number[], strides: number[]): TensorEntry {
    const [dtype, width] = dtypes[storage] ?? [storage, 0];
    const count = (from: number) => shape.slice(from).reduce((a, b) => a * b, 1);
    const isPlain = shape.every((length, axis) => length === 1 || strides[axis] === count(axis + 1));
    const start = members.get(`data/${key}`)!.start + offset * width;
    return { dtype: isPlain ? dtype : `strided ${dtype}`, shape, start, end: start + count(0) * width };
  }
  function resolve(_: string, name: string) {
    function other(first: unknown) {
      return name === '_rebuild_parameter' ? first : {};
    }
    return name === '_rebuild_tensor_v2' ? rebuild : Object.assign(other, { storage: name });
  }
  const { start, length } = members.get('data.pkl')!;
  const parser = new Parser({ nameResolver: { resolve }, persistentResolver: { resolve: (id) => id } });
  const saved = parser.parse<Record<string, object>>(read(start, Math.min(length, mostPickleBytes)));
  return new Map(Object.entries(saved.model ?? saved).filter(([, entry]) => entry?.dtype && entry.end <= size));
}

export function readTorchFile(name: string, size: number, read: ReadBytes): Map<string, TensorEntry> {
  try {
    return tensorsIn(size, read);
  } catch {
    throw new Problem(
      `${name}: this file is cut short, or is not a checkpoint from PyTorch 1.6 or later. Copy it again, or save it as safetensors`,
    );
  }
}
