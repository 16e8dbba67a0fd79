/**
 * Models are expressions over tensors. Nothing is computed here: `compile` turns an expression into an ONNX session,
 * and `gradients` derives its backward pass from the rule that each operation carries.
 *
 *     const x = input('x', [any, 4]);
 *     const loss = x.matmul(w).relu().sum();
 *     const [dw] = gradients(loss, [w]);
 */
export type DataType = 'float32' | 'int8' | 'uint8' | 'int32' | 'int64';
export type Data = Float32Array | Int8Array | Uint8Array | Int32Array | BigInt64Array;

/** A length known only when the graph runs. */
export const any = -1;

export interface Subgraph {
  inputs: Tensor[];
  outputs: Tensor[];
}
/** A plain number is an integer attribute. */
export type Attribute = number | number[] | string | { float: number } | Subgraph;

/** Given the gradient of the result, the gradient of input `i`. */
export type GradientRule = (gradient: Tensor, i: number, result: Tensor) => Tensor;

export interface Operation {
  kind: 'operation';
  /** An ONNX operator, with its domain and a colon in front unless it is a standard one. */
  op: string;
  inputs: (Tensor | undefined)[];
  attributes: Record<string, Attribute>;
  outputCount: number;
  gradient?: GradientRule;
  /** The same as a fused operator, in standard ones. */
  unfused?: Operation;
}

export interface Constant {
  kind: 'constant';
  /** Set for pretrained weights, which are read only if no prepared copy exists. */
  storedAs?: string;
  read(): Data;
}

export type Source = Operation | Constant | { kind: 'input'; name: string };

type Operand = Tensor | number;

export class Tensor {
  readonly source: Source;
  readonly shape: number[];
  readonly type: DataType;
  /** Which of its operation's outputs this is. */
  readonly index: number;

  constructor(source: Source, shape: number[], type: DataType = 'float32', index = 0) {
    this.source = source;
    this.shape = shape;
    this.type = type;
    this.index = index;
  }

  /** The length of the last axis. */
  get width(): number {
    return this.shape.at(-1) ?? 1;
  }

  add(other: Operand): Tensor {
    return broadcast('Add', this, other, (g) => g);
  }

  sub(other: Operand): Tensor {
    return broadcast('Sub', this, other, (g, i) => (i ? g.mul(-1) : g));
  }

  mul(other: Operand): Tensor {
    return broadcast('Mul', this, other, (g, i) => g.mul(i ? this : other));
  }

  div(other: Operand): Tensor {
    return broadcast('Div', this, other, (g, i, y) => (i ? g.mul(y).mul(-1) : g).div(other));
  }

  atLeast(other: Operand): Tensor {
    return broadcast('Max', this, other);
  }

  atMost(other: Operand): Tensor {
    return broadcast('Min', this, other);
  }

  relu(): Tensor {
    return apply('Relu', [this], this.shape, {}, (g, _, y) => g.mul(apply('Sign', [y], y.shape)));
  }

  sigmoid(): Tensor {
    return apply('Sigmoid', [this], this.shape, {}, (g, _, y) => g.mul(y.sub(y.mul(y))));
  }

  /** x · sigmoid(x). Its gradient does without the result, which then need not be kept. */
  swish(): Tensor {
    const gated = (alpha: number, rule?: GradientRule) =>
      apply('com.microsoft:QuickGelu', [this], this.shape, { alpha: { float: alpha } }, rule);
    return gated(1, (g) => g.mul(this.sigmoid().mul(gated(-1).add(1))));
  }

  gelu(): Tensor {
    return apply('Gelu', [this], this.shape, {}, (g) => {
      const cumulative = apply('Erf', [this.mul(Math.SQRT1_2)], this.shape).add(1);
      const density = this.mul(this).mul(-0.5).exp();
      return g.mul(cumulative.mul(0.5).add(this.mul(density).div(Math.sqrt(2 * Math.PI))));
    });
  }

  exp(): Tensor {
    return apply('Exp', [this], this.shape, {}, (g, _, y) => g.mul(y));
  }

  log(): Tensor {
    return apply('Log', [this], this.shape, {}, (g) => g.div(this));
  }

  sqrt(): Tensor {
    return apply('Sqrt', [this], this.shape, {}, (g, _, y) => g.div(y.mul(2)));
  }

  softmax(): Tensor {
    return apply('Softmax', [this], this.shape, {}, (g, _, y) => y.mul(g.sub(g.mul(y).sum([-1]))));
  }

  logSoftmax(): Tensor {
    const fused = apply('LogSoftmax', [this], this.shape, {}, (g, _, y) => g.sub(y.exp().mul(g.sum([-1]))));
    const lowered = this.sub(this.max([-1]));
    return fused.orUnfused(lowered.sub(lowered.exp().sum([-1]).log()));
  }

  /** Names the same result in plainer operators, for the devices that lack this one. */
  orUnfused(plain: Tensor): this {
    (this.source as Operation).unfused = plain.source as Operation;
    return this;
  }

  /** The same values, through which no gradient flows. */
  detach(): Tensor {
    return apply('Identity', [this], this.shape);
  }

  cast(type: DataType): Tensor {
    return new Tensor(operation('Cast', [this], { to: onnxType[type] }), this.shape, type);
  }

  /** Reductions keep their axes, with length 1; with no axes given they give a scalar. */
  sum(axes?: number[]): Tensor {
    return reduce('ReduceSum', this, axes, (g) => apply('Expand', [g, this.lengths()], this.shape));
  }

  mean(axes?: number[]): Tensor {
    return reduce('ReduceMean', this, axes);
  }

  max(axes?: number[]): Tensor {
    return reduce('ReduceMax', this, axes);
  }

  min(axes?: number[]): Tensor {
    return reduce('ReduceMin', this, axes);
  }

  /** Multiplies the last two axes, either of which may be transposed first at no cost. */
  matmul(other: Tensor, { transposeA = false, transposeB = false } = {}): Tensor {
    const rows = this.shape.at(transposeA ? -1 : -2)!;
    const columns = other.shape.at(transposeB ? -2 : -1)!;
    const shape = [...broadcastShape(this.shape.slice(0, -2), other.shape.slice(0, -2)), rows, columns];
    const rule: GradientRule = (g, i) => {
      if (i === 0) {
        const d = transposeA
          ? other.matmul(g, { transposeA: transposeB, transposeB: true })
          : g.matmul(other, { transposeB: !transposeB });
        return sumTo(d, this.shape);
      }
      const d = transposeB
        ? g.matmul(this, { transposeA: true, transposeB: transposeA })
        : this.matmul(g, { transposeA: !transposeA });
      return sumTo(d, other.shape);
    };
    if (!transposeA && !transposeB) return apply('MatMul', [this, other], shape, {}, rule);
    const attributes = { transA: +transposeA, transB: +transposeB };
    if (shape.length === 2) return apply('Gemm', [this, other], shape, attributes, rule);
    const turned = (x: Tensor) =>
      x.transpose(...[...x.shape.keys()].slice(0, -2), x.shape.length - 1, x.shape.length - 2);
    return apply('com.microsoft:FusedMatMul', [this, other], shape, attributes, rule).orUnfused(
      (transposeA ? turned(this) : this).matmul(transposeB ? turned(other) : other),
    );
  }

  /** One length may be `any`, and 0 keeps this tensor's length on that axis. */
  reshape(...lengths: number[]): Tensor {
    const shape = lengths.map((length, i) => length || this.shape[i]!);
    return apply('Reshape', [this, integers(lengths)], shape, {}, (g) =>
      this.shape.filter((length) => length === any).length > 1
        ? apply('Reshape', [g, this.lengths()], this.shape)
        : g.reshape(...this.shape),
    );
  }

  transpose(...order: number[]): Tensor {
    const shape = order.map((axis) => this.shape[axis]!);
    return apply('Transpose', [this], shape, { perm: order }, (g) =>
      g.transpose(...order.map((_, axis) => order.indexOf(axis))),
    );
  }

  /** As `Array.slice`, along one axis. */
  slice(axis: number, start: number, end = 2 ** 31 - 1): Tensor {
    const full = this.shape.at(axis)!;
    const length = full === any ? any : Math.min(end < 0 ? full + end : end, full) - (start < 0 ? full + start : start);
    const inputs = [this, integers([start]), integers([end]), integers([axis])];
    return apply('Slice', inputs, this.shape.with(axis, length), {}, (g) => {
      if (full !== any) {
        const before = start < 0 ? full + start : start;
        return g.pad(axis, before, full - before - length);
      }
      if (start < 0 || (end >= 0 && end < 2 ** 31 - 1)) throw new Error('This slice has no gradient rule');
      return g.pad(axis, start, Math.max(0, -end));
    });
  }

  reverse(...axes: number[]): Tensor {
    const each = (value: number) => integers(axes.map(() => value));
    const inputs = [this, each(-1), each(-(2 ** 31)), integers(axes), each(-1)];
    return apply('Slice', inputs, this.shape, {}, (g) => g.reverse(...axes));
  }

  pad(axis: number, before: number, after: number, value = 0): Tensor {
    const full = this.shape.at(axis)!;
    const inputs = [this, integers([before, after]), scalar(value), integers([axis])];
    return apply('Pad', inputs, this.shape.with(axis, full === any ? any : full + before + after), {}, (g) =>
      g.slice(axis, before, after ? -after : undefined),
    );
  }

  /** Rows of this tensor, by index. */
  rows(indices: Tensor): Tensor {
    return apply('Gather', [this, indices], [...indices.shape, ...this.shape.slice(1)]);
  }

  /** The shape, or part of it, at run time. */
  lengths(start = 0, end = this.shape.length): Tensor {
    return new Tensor(operation('Shape', [this], { start, end }), [end - start], 'int64');
  }
}

export const onnxType: Record<DataType, number> = { float32: 1, uint8: 2, int8: 3, int32: 6, int64: 7 };

export function operation(
  op: string,
  inputs: Operation['inputs'],
  attributes: Operation['attributes'] = {},
  outputCount = 1,
): Operation {
  return { kind: 'operation', op, inputs, attributes, outputCount };
}

/** An operator with one result, of the same type as its first input. */
export function apply(
  op: string,
  inputs: Operation['inputs'],
  shape: number[],
  attributes: Operation['attributes'] = {},
  gradient?: GradientRule,
): Tensor {
  return new Tensor({ ...operation(op, inputs, attributes), gradient }, shape, inputs[0]?.type);
}

export function input(name: string, shape: number[], type: DataType = 'float32'): Tensor {
  return new Tensor({ kind: 'input', name }, shape, type);
}

export function constant(data: Float32Array, shape = [data.length]): Tensor {
  return new Tensor({ kind: 'constant', read: () => data }, shape);
}

export function scalar(value: number): Tensor {
  return constant(Float32Array.of(value), []);
}

export function integers(values: number[], shape = [values.length]): Tensor {
  return new Tensor({ kind: 'constant', read: () => BigInt64Array.from(values, BigInt) }, shape, 'int64');
}

export function concat(axis: number, parts: Tensor[]): Tensor {
  const lengths = parts.map((part) => part.shape.at(axis)!);
  const upTo = (count: number) => lengths.slice(0, count).reduce((a, b) => a + b, 0);
  const known = !lengths.includes(any);
  const shape = parts[0]!.shape.with(axis, known ? upTo(parts.length) : any);
  return apply('Concat', parts, shape, { axis }, known ? (g, i) => g.slice(axis, upTo(i), upTo(i + 1)) : undefined);
}

function broadcastShape(a: number[], b: number[]): number[] {
  const rank = Math.max(a.length, b.length);
  return Array.from({ length: rank }, (_, i) => {
    const [x = 1, y = 1] = [a[i - rank + a.length], b[i - rank + b.length]];
    if (x !== y && x > 1 && y > 1) throw new Error(`Shapes [${a}] and [${b}] do not broadcast`);
    return x === 1 ? y : y === 1 ? x : Math.max(x, y);
  });
}

/** Undoes broadcasting. An axis of length `any` is taken never to be broadcast. */
export function sumTo(gradient: Tensor, shape: number[]): Tensor {
  const extra = gradient.shape.length - shape.length;
  const axes = gradient.shape.flatMap((length, i) => (i < extra || (shape[i - extra] === 1 && length !== 1) ? i : []));
  if (!axes.length) return gradient;
  const summed = axes.some((axis) => gradient.shape[axis] !== 1) ? gradient.sum(axes) : gradient;
  return extra ? apply('Squeeze', [summed, integers(axes.slice(0, extra))], shape) : summed;
}

function broadcast(op: string, a: Tensor, other: Operand, rule?: GradientRule): Tensor {
  const b = typeof other !== 'number' ? other : a.type === 'int64' ? integers([other], []) : scalar(other);
  const gradient: GradientRule | undefined = rule && ((g, i, y) => sumTo(rule(g, i, y), (i ? b : a).shape));
  return apply(op, [a, b], broadcastShape(a.shape, b.shape), {}, gradient);
}

function reduce(op: string, x: Tensor, axes: number[] | undefined, rule?: GradientRule): Tensor {
  const shape = axes ? axes.reduce((lengths, axis) => lengths.with(axis, 1), x.shape) : [];
  return apply(op, axes ? [x, integers(axes)] : [x], shape, { keepdims: axes ? 1 : 0 }, rule);
}

/** Everything that `results` are computed from, each source after its inputs. */
export function sourcesOf(results: Tensor[], formOf = (own: Operation) => own): Map<Source, Tensor> {
  const ordered = new Map<Source, Tensor>();
  const stack = results.toReversed();
  for (let tensor = stack.at(-1); tensor; tensor = stack.at(-1)) {
    const { source } = tensor;
    const waiting = source.kind === 'operation' && formOf(source).inputs.find((x) => x && !ordered.has(x.source));
    if (waiting) stack.push(waiting);
    else if (stack.pop() && !ordered.has(source)) ordered.set(source, tensor);
  }
  return ordered;
}
