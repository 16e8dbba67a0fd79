/** AdamW with gradient clipping, as graph operations. */
import { input, type Tensor } from '../graph/tensor.ts';

const [keepMean, keepSquare] = [0.9, 0.98];
export const averageNames = (parameter: string) => [`${parameter}.mean`, `${parameter}.square`] as const;

/**
 * The next value of every parameter and of its two running averages, by name. The averages are inputs of the same
 * names, as are `rate` and `step`, which counts from 1.
 */
export function adamW(parameters: Map<string, Tensor>, gradients: Tensor[], weightDecay: number): Map<string, Tensor> {
  const [rate, step] = [input('rate', []), input('step', [])];
  const squares = gradients.map((gradient) => gradient.mul(gradient));
  const clipSquared = squares
    .map((square) => square.sum())
    .reduce((a, b) => a.add(b))
    .atLeast(1);
  const [meanShare, squareShare] = [clipSquared.sqrt().div(1 - keepMean), clipSquared.div(1 - keepSquare)];
  const filled = (keep: number) => step.mul(Math.log(keep)).exp().mul(-1).add(1);
  const stride = rate.mul(filled(keepSquare).sqrt()).div(filled(keepMean));
  const kept = rate.mul(-weightDecay).add(1);

  const next = new Map<string, Tensor>();
  [...parameters].forEach(([name, parameter], i) => {
    const [meanName, squareName] = averageNames(name);
    const mean = input(meanName, parameter.shape).mul(keepMean).add(gradients[i]!.div(meanShare));
    const square = input(squareName, parameter.shape).mul(keepSquare).add(squares[i]!.div(squareShare));
    next.set(name, parameter.mul(kept).sub(mean.div(square.sqrt().add(1e-9)).mul(stride)));
    next.set(meanName, mean).set(squareName, square);
  });
  return next;
}
