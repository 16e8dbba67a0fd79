import { type Source, scalar, sourcesOf, type Tensor } from './tensor.ts';

/** The backward pass, as more of the same graph: the gradient of the scalar `loss` for each of `parameters`. */
export function gradients(loss: Tensor, parameters: Tensor[]): Tensor[] {
  const ordered = [...sourcesOf([loss])];
  const varies = new Set<Source>(parameters.map((parameter) => parameter.source));
  for (const [source] of ordered) {
    if (source.kind !== 'operation' || source.op === 'Identity' || source.op === 'Shape') continue;
    if (source.inputs.some((x) => x && varies.has(x.source))) varies.add(source);
  }

  const found = new Map<Source, Tensor>([[loss.source, scalar(1)]]);
  for (const [source, result] of ordered.reverse()) {
    const gradient = found.get(source);
    if (!gradient || source.kind !== 'operation') continue;
    source.inputs.forEach((x, i) => {
      if (!x || !varies.has(x.source)) return;
      if (!source.gradient || x.index > 0) throw new Error(`${source.op} has no gradient rule`);
      const part = source.gradient(gradient, i, result);
      found.set(x.source, found.get(x.source)?.add(part) ?? part);
    });
  }
  return parameters.map((parameter) => found.get(parameter.source) ?? parameter.mul(0));
}
