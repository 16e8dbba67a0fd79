/** A checkpoint's tensors as frozen layers, by their PyTorch names. */
import { layerNorm, linear } from '../graph/layers.ts';
import { apply, type Data, type DataType, Tensor } from '../graph/tensor.ts';
import type { Checkpoint } from './checkpoint.ts';
import { quantiseTransposed, rowScales } from './quantise.ts';

export type Precision = 'int8' | 'float32';

export interface Arithmetic {
  precision: Precision;
  /** Scale each frame to its own peak before rounding, for models whose few huge activations would drown the rest. */
  perFrame?: boolean;
}

export class Pretrained {
  readonly #checkpoint: Checkpoint;
  readonly #arithmetic: Arithmetic;
  readonly #prefix: string;

  constructor(checkpoint: Checkpoint, arithmetic: Arithmetic, prefix = '') {
    this.#checkpoint = checkpoint;
    this.#arithmetic = arithmetic;
    this.#prefix = prefix;
  }

  at(name: string): Pretrained {
    return new Pretrained(this.#checkpoint, this.#arithmetic, `${this.#prefix}${name}.`);
  }

  has(name: string): boolean {
    return this.#checkpoint.has(this.#prefix + name);
  }

  tensor(name: string): Tensor {
    return this.#stored(name, 'float32', this.#checkpoint.shape(this.#prefix + name), 'float32', (data) => data);
  }

  norm(name: string, x: Tensor): Tensor {
    return layerNorm(x, this.tensor(`${name}.weight`), this.tensor(`${name}.bias`));
  }

  /** A linear layer, or a convolution of size 1. */
  linear(name: string, x: Tensor, precision = this.#arithmetic.precision): Tensor {
    const weight = `${name}.weight`;
    const rows = this.#checkpoint.shape(this.#prefix + weight)[0]!;
    const bias = this.has(`${name}.bias`) ? this.tensor(`${name}.bias`) : undefined;
    if (precision === 'float32') {
      const matrix = this.#stored(weight, 'matrix', [rows, x.width], 'float32', (data) => data);
      return linear(x, matrix, bias);
    }
    const levels = this.#stored(weight, '7 bits', [x.width, rows], 'int8', (data) => quantiseTransposed(data, rows));
    const scales = this.#stored(weight, '7-bit scales', [rows], 'float32', (data) => rowScales(data, rows));
    const multiply = (rowsIn: Tensor, added?: Tensor) =>
      apply('com.microsoft:DynamicQuantizeMatMul', [rowsIn, levels, scales, undefined, added], [x.shape[0]!, rows]);
    if (!this.#arithmetic.perFrame) return multiply(x, bias);
    const peak = x
      .max([-1])
      .atLeast(x.min([-1]).mul(-1))
      .atLeast(1e-6);
    const product = multiply(x.div(peak)).mul(peak);
    return bias ? product.add(bias) : product;
  }

  /** `form` names the conversion in the prepared file, so it must change whenever the conversion does. */
  #stored(name: string, form: string, shape: number[], type: DataType, convert: (data: Float32Array) => Data): Tensor {
    const full = this.#prefix + name;
    const storedAs = `${this.#checkpoint.fingerprint(full)} ${form}`;
    return new Tensor({ kind: 'constant', storedAs, read: () => convert(this.#checkpoint.read(full)) }, shape, type);
  }
}
