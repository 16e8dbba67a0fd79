/** Muon for the large matrices and Adam for the rest, as graph operations. */
import type { Tensor } from '../graph/tensor.ts';

export interface Update {
  parameter: Tensor;
  gradient: Tensor;
  /** The named running average for this parameter, zero at the first step. */
  state(name: string): Tensor;
}

/** Returns the direction to step against, with an RMS near 1 when gradients agree, and the new state. */
export type Rule = (update: Update, step: Tensor) => { direction: Tensor; state: Record<string, Tensor> };

const blend = (average: Tensor, value: Tensor, keep: number) => average.mul(keep).add(value.mul(1 - keep));

export const adam: Rule = ({ gradient, state }, step) => {
  const [keepMean, keepSquare] = [0.9, 0.98];
  const mean = blend(state('mean'), gradient, keepMean);
  const square = blend(state('square'), gradient.mul(gradient), keepSquare);
  const filled = (keep: number) => step.mul(Math.log(keep)).exp().mul(-1).add(1);
  const direction = mean.div(square.sqrt().add(1e-9)).mul(filled(keepSquare).sqrt().div(filled(keepMean)));
  return { direction, state: { mean, square } };
};

/** Momentum with its singular values evened out by Newton-Schulz iteration, so that every direction learns as fast. */
export const muon: Rule = ({ gradient, state }) => {
  const keep = +(process.env.MOM ?? 0.9);
  const momentum = state('momentum').mul(keep).add(gradient);
  const [rows = 1, columns = 1] = gradient.shape;
  const tall = rows > columns;
  let x = momentum.mul(keep).add(gradient);
  const gram = () => x.matmul(x, { transposeA: tall, transposeB: !tall });
  for (let i = 0; i < +(process.env.NS ?? 3); i++) {
    let a = gram();
    let aa = a.matmul(a);
    if (i === 0) {
      // The 8-norm of the singular values bounds the largest far more tightly than the usual 2-norm: it saves two rounds.
      const size = a.mul(a).sum().sqrt().add(1e-20);
      a = a.div(size);
      aa = a.matmul(a);
      const bound = aa.mul(aa).sum().sqrt().sqrt().add(1e-10);
      [x, a, aa] = [x.div(size.mul(bound).sqrt()), a.div(bound), aa.div(bound.mul(bound))];
    }
    const polynomial = a.mul(-4.775).add(aa.mul(2.0315));
    x = x.mul(3.4445).add(tall ? x.matmul(polynomial) : polynomial.matmul(x));
  }
  // Scaled to the RMS of a typical Adam step, so that one rate serves both.
  return { direction: x.mul(0.2 * Math.sqrt(Math.max(rows, columns))), state: { momentum } };
};
