/** A training run between two steps: all that is needed to go on as if it had never stopped. */
import { headFromTensors, headTensors } from '../head.ts';
import { packTensors, unpackTensors } from '../weights/safetensors.ts';
import type { TrainingState } from './step.ts';

export interface RunState {
  training: TrainingState;
  epoch: number;
  batch: number;
  /** How many times the run has collapsed and been taken back. */
  setbacks: number;
  /** The lowest mean loss of any stretch so far. */
  bestLoss: number | null;
  /** Spent on steps. */
  seconds: number;
}

const averagePrefix = 'average:';

export function packRun({ training: { weights, averages, step }, ...position }: RunState): Uint8Array {
  const tensors = headTensors(weights);
  for (const [name, value] of averages) tensors.set(averagePrefix + name, value);
  return packTensors(tensors, { position: JSON.stringify({ ...position, step }) });
}

export function unpackRun(bytes: Uint8Array): RunState {
  const { tensors, metadata } = unpackTensors('the saved learning run', bytes);
  const { step, ...position } = JSON.parse(metadata.position!) as Omit<RunState, 'training'> & { step: number };
  const averages: TrainingState['averages'] = new Map();
  for (const [name, value] of tensors) {
    if (name.startsWith(averagePrefix) && tensors.delete(name)) averages.set(name.slice(averagePrefix.length), value);
  }
  return { ...position, training: { weights: headFromTensors(tensors), averages, step } };
}
