/** The safetensors format: an 8-byte length, a JSON header, then little-endian tensors. */
import { z } from 'zod';
import { Problem } from '../problem.ts';

const maxHeaderBytes = 100_000_000; // the format's own limit
const size = z.number().int().nonnegative();
const entrySchema = z.object({ dtype: z.string(), shape: z.array(size), data_offsets: z.tuple([size, size]) });
const headerSchema = z.object({ __metadata__: z.record(z.string(), z.string()).optional() }).catchall(entrySchema);

export interface TensorEntry {
  dtype: string;
  shape: number[];
  /** Byte offsets from the start of the file. */
  start: number;
  end: number;
}

export interface Header {
  tensors: Map<string, TensorEntry>;
  metadata: Record<string, string>;
}

export interface FloatTensor {
  shape: number[];
  data: Float32Array;
}

export type ReadBytes = (offset: number, length: number) => Uint8Array;

/** The length of everything before the first tensor, from the file's first 8 bytes. */
export function headerLength(name: string, first: Uint8Array): number {
  const length = first.length < 8 ? Infinity : Number(Buffer.from(first.subarray(0, 8)).readBigUInt64LE());
  if (length > maxHeaderBytes) throw new Problem(`${name}: this is not a safetensors file`);
  return 8 + length;
}

export function readHeader(name: string, fileSize: number, read: ReadBytes): Header {
  const length = headerLength(name, read(0, 8));
  const cutShort = new Problem(`${name}: the file is cut short. Copy or download it again`);
  if (length > fileSize) throw cutShort;
  let header: z.infer<typeof headerSchema>;
  try {
    header = headerSchema.parse(JSON.parse(new TextDecoder().decode(read(8, length - 8))));
  } catch {
    throw new Problem(`${name}: this is not a safetensors file`);
  }
  const { __metadata__: metadata = {}, ...entries } = header;
  const tensors = new Map<string, TensorEntry>();
  for (const [key, { dtype, shape, data_offsets: offsets }] of Object.entries(entries)) {
    if (length + offsets[1] > fileSize) throw cutShort;
    tensors.set(key, { dtype, shape, start: length + offsets[0], end: length + offsets[1] });
  }
  return { tensors, metadata };
}

/** The bytes that go before the tensors, which follow in the order given. */
export function writeHeader(
  tensors: Iterable<[name: string, { dtype: string; shape: number[]; bytes: number }]>,
  metadata?: Record<string, string>,
): Uint8Array {
  const header: Record<string, unknown> = metadata ? { __metadata__: metadata } : {};
  let offset = 0;
  for (const [name, { dtype, shape, bytes }] of tensors) {
    header[name] = { dtype, shape, data_offsets: [offset, offset + bytes] };
    offset += bytes;
  }
  const json = Buffer.from(JSON.stringify(header));
  const result = Buffer.alloc(8 + Math.ceil(json.length / 8) * 8, ' ');
  result.writeBigUInt64LE(BigInt(result.length - 8));
  json.copy(result, 8);
  return result;
}

function halfToFloat(bits: number): number {
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 1023;
  const sign = bits & 0x8000 ? -1 : 1;
  if (exponent === 31) return fraction ? Number.NaN : sign * Infinity;
  return sign * (exponent ? (1024 + fraction) * 2 ** (exponent - 25) : fraction * 2 ** -24);
}

let halves: Float32Array | undefined;

export function readFloats(name: string, entry: TensorEntry, read: ReadBytes): Float32Array {
  const count = entry.shape.reduce((a, b) => a * b, 1);
  const width = { F32: 4, F16: 2, BF16: 2 }[entry.dtype];
  if (!width) throw new Problem(`${name}: weights of type ${entry.dtype} are not supported; use F32, F16 or BF16`);
  if (entry.end - entry.start !== count * width) throw new Problem(`${name}: a tensor's size does not fit its shape`);
  let bytes = read(entry.start, count * width);
  if (bytes.byteOffset % width) bytes = new Uint8Array(bytes);
  if (width === 4) return new Float32Array(bytes.buffer, bytes.byteOffset, count);
  const source = new Uint16Array(bytes.buffer, bytes.byteOffset, count);
  const floats = new Float32Array(count);
  if (entry.dtype === 'BF16') {
    const bits = new Uint32Array(floats.buffer);
    for (let i = 0; i < count; i++) bits[i] = source[i]! << 16;
  } else {
    halves ??= Float32Array.from({ length: 65536 }, (_, bits) => halfToFloat(bits));
    for (let i = 0; i < count; i++) floats[i] = halves[source[i]!]!;
  }
  return floats;
}

export function packTensors(tensors: Map<string, FloatTensor>, metadata?: Record<string, string>): Uint8Array {
  const entries = [...tensors];
  return Buffer.concat([
    writeHeader(
      entries.map(([name, { shape, data }]) => [name, { dtype: 'F32', shape, bytes: data.byteLength }]),
      metadata,
    ),
    ...entries.map(([, { data }]) => new Uint8Array(data.buffer, data.byteOffset, data.byteLength)),
  ]);
}

export function unpackTensors(name: string, bytes: Uint8Array) {
  const read: ReadBytes = (offset, length) => bytes.subarray(offset, offset + length);
  const header = readHeader(name, bytes.length, read);
  const tensors = new Map<string, FloatTensor>();
  for (const [key, entry] of header.tensors) {
    tensors.set(key, { shape: entry.shape, data: readFloats(name, entry, read) });
  }
  return { tensors, metadata: header.metadata };
}
