/** A checkpoint's tensors as frozen layers, by their PyTorch names. */
import type { Precision } from '../graph/devices.ts';
import { layerNorm, linear } from '../graph/layers.ts';
import { apply, type Data, type DataType, type GradientRule, Tensor } from '../graph/tensor.ts';
import type { Checkpoint } from './checkpoint.ts';
import { quantiseTransposed, rowScales, transposed } from './quantise.ts';

/** What to add to a linear layer's output, which is `rows` wide. */
export type Change = (name: string, x: Tensor, rows: number) => Tensor | undefined;

export interface Arithmetic {
  precision: Precision;
  /** Scale each frame to its own peak before rounding, for models whose few huge activations would drown the rest. */
  perFrame?: boolean;
  change?: Change;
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
    const product =
      precision === 'float32'
        ? linear(
            x,
            this.#stored(weight, 'matrix', [rows, x.width], 'float32', (data) => data),
            bias,
          )
        : this.#quantised(weight, rows, x, bias);
    const change = this.#arithmetic.change?.(this.#prefix + name, x, rows);
    return change ? product.add(change) : product;
  }

  #quantised(weight: string, rows: number, x: Tensor, bias?: Tensor): Tensor {
    const times = (form: string, outputs: number, turn: (data: Float32Array) => Float32Array, rule?: GradientRule) => {
      return (y: Tensor, added?: Tensor) => {
        const levels = this.#stored(weight, `7 bits${form}`, [y.width, outputs], 'int8', (data) =>
          quantiseTransposed(turn(data), outputs),
        );
        const scales = this.#stored(weight, `7-bit scales${form}`, [outputs], 'float32', (data) =>
          rowScales(turn(data), outputs),
        );
        const inputs = [y, levels, scales, undefined, added];
        return apply('com.microsoft:DynamicQuantizeMatMul', inputs, [y.shape[0]!, outputs], {}, rule);
      };
    };
    // The backward pass is in int8 too, with its own copy of the weights.
    const back = times(' back', x.width, (data) => transposed(data, rows));
    const forward = times(
      '',
      rows,
      (data) => data,
      (g) => atOwnPeak(g, back),
    );
    if (!this.#arithmetic.perFrame) return forward(x, bias);
    return bias ? atOwnPeak(x, forward).add(bias) : atOwnPeak(x, forward);
  }

  /** `form` names the conversion in the prepared file, so it must change whenever the conversion does. */
  #stored(name: string, form: string, shape: number[], type: DataType, convert: (data: Float32Array) => Data): Tensor {
    const full = this.#prefix + name;
    // A compact copy has its original's fingerprints, and not its float32 values.
    const storedAs = `${this.#checkpoint.fingerprint(full)} ${form}${this.#checkpoint.isRounded(full) ? ' rounded' : ''}`;
    return new Tensor({ kind: 'constant', storedAs, read: () => convert(this.#checkpoint.read(full)) }, shape, type);
  }
}

function atOwnPeak(x: Tensor, multiply: (scaled: Tensor) => Tensor): Tensor {
  const fixed = x.detach();
  const peak = fixed
    .max([-1])
    .atLeast(fixed.min([-1]).mul(-1))
    .atLeast(1e-20);
  return multiply(x.div(peak)).mul(peak);
}
