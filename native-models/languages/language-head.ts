/** A small head on the community base that says, for each frame, whether it is the community's language or another. */
import type { Value } from '../graph/runtime.ts';
import { type HeadWeights, initialParameters } from '../head.ts';
import type { Part } from '../training/batches.ts';
import { classifying } from '../training/objectives.ts';
import { Random } from '../training/random.ts';
import { type TrainOptions, train } from '../training/train.ts';

const shape = { width: 48, hidden: 96, blocks: 2, kernel: 13 };
/** Of each side in a pass: 5 minutes. The side with less is repeated. */
const sideFrames = 15_000;
/** Under 20 s of another language teaches its voices, and not the language. */
const leastFrames = 1000;

const framesOf = (parts: Part[]) => parts.reduce((sum, { frames }) => sum + frames, 0);

export async function learnLanguageHead(
  own: Part[],
  other: Part[],
  { mean, deviation }: HeadWeights,
  options: TrainOptions,
) {
  if (framesOf(other) < leastFrames) return undefined;
  const random = new Random(options.seed);
  const examples = [own, other].flatMap((parts, label) => {
    const shuffled = random.shuffled(parts);
    const count = Math.ceil((sideFrames * parts.length) / framesOf(parts));
    return Array.from({ length: count }, (_, i) => ({ ...shuffled[i % parts.length]!, labels: [label] }));
  });
  const start = { mean, deviation, parameters: initialParameters(shape, mean.length, 2, random) };
  const recipe = { ...options.recipe, head: shape, epochs: 8, batchFrames: 1500, rate: 0.002, mix: 0.2 };
  return train(examples, start, {
    ...options,
    recipe,
    objective: classifying,
    saved: undefined,
    onProgress: undefined,
  });
}

/** From the head's [frames, 2] log-probabilities, on the scale of `misfitEvidence`. */
export function headEvidence({ data }: Value, frame: number): number {
  return 0.1 * Math.max(-4, Math.min(4, data[2 * frame + 1]! - data[2 * frame]!));
}
