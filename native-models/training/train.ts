/** The training loop: the schedule, saving, and recovery from a collapse. */
import { CarriedLost } from '../graph/devices.ts';
import type { HeadWeights } from '../head.ts';
import { Problem } from '../problem.ts';
import type { Watch } from '../progress.ts';
import { type Example, epochBatches } from './batches.ts';
import { Random } from './random.ts';
import { packRun, type RunState, unpackRun } from './run-state.ts';
import { compileStep, type StepOptions } from './step.ts';

/** Where a run is saved as it goes. It must give back only what a run on the same input saved. */
export interface SavedRun {
  load(): Uint8Array | undefined;
  save(bytes: Uint8Array): void;
}

export interface TrainOptions extends Watch, StepOptions {
  seed: number;
  /** The schedule is hurried to end within this many seconds of training, over all sittings. */
  mostSeconds?: number;
  saved?: SavedRun;
  /** What to call the input in messages. */
  name: string;
}

/** The loss is judged, and the run saved, after each stretch of this many steps. */
const stretchSteps = 40;
/** Of the time. On a fast device or a slow disk, some stretches go unsaved. */
const savingShare = 0.05;
const mostSetbacks = 4;
const warmUp = 0.1;
/** In seconds. */
const longestStep = 60;

export async function train(examples: Example[], start: HeadWeights, options: TrainOptions): Promise<HeadWeights> {
  const { recipe, seed, saved, name, mostSeconds = Infinity, onProgress, onNotice, signal } = options;
  const fresh: RunState = {
    training: { weights: start, averages: new Map(), step: 0 },
    epoch: 0,
    batch: 0,
    setbacks: 0,
    bestLoss: null,
    seconds: 0,
  };
  const earlier = saved?.load();
  if (earlier) onNotice?.('Going on from where learning stopped.');
  let sound = earlier ? unpackRun(earlier) : fresh;
  const guessing = guessingLoss(examples);
  const batchesOf = ({ epoch }: RunState) => epochBatches(examples, recipe.batchFrames, new Random(seed, epoch));
  await using stepper = await compileStep(start, batchesOf(fresh).slice(0, 2), options);
  const goesOn = ({ epoch, seconds }: RunState) => epoch < recipe.epochs && seconds < mostSeconds;

  async function stretchFrom(from: RunState) {
    const run = { ...from };
    let batches = batchesOf(run);
    let [loss, steps, done] = [0, 0, 0];
    while (steps < stretchSteps && goesOn(run) && Number.isFinite(loss)) {
      signal?.throwIfAborted();
      const began = performance.now();
      done = Math.max((run.epoch + (run.batch + 0.5) / batches.length) / recipe.epochs, run.seconds / mostSeconds);
      const rate = recipe.rate * 0.3 ** run.setbacks * Math.min(done / warmUp, (1 - done) / (1 - warmUp));
      const random = new Random(seed, run.epoch, run.batch, run.setbacks);
      const own = await stepper.step(batches[run.batch]!, rate, random);
      // A laptop that slept through a step has not been learning.
      run.seconds += Math.min(longestStep, (performance.now() - began) / 1000);
      loss += (own - loss) / ++steps;
      onProgress?.({ task: 'Learning', done, total: 1 });
      if (++run.batch < batches.length) continue;
      run.batch = 0;
      run.epoch++;
      batches = batchesOf(run);
    }
    return { run: { ...run, training: await stepper.state() }, loss, done };
  }

  let nextSave = 0;
  stepper.startFrom(sound.training);
  while (goesOn(sound)) {
    const stretch = await stretchFrom(sound).catch((error) => {
      if (!(error instanceof CarriedLost)) throw error;
      stepper.startFrom(sound.training);
    });
    if (!stretch) continue;
    const { run, loss, done } = stretch;
    const diverged = !(loss < 2 * (run.bestLoss ?? 1e3) + 0.5);
    const stuck = done > 0.5 && loss > 0.9 * guessing;
    if (!diverged && !stuck) sound = { ...run, bestLoss: Math.min(loss, run.bestLoss ?? loss) };
    else if (run.setbacks === mostSetbacks) {
      throw new Problem(`${name}: nothing could be learned. Check that the text matches the audio and its times`);
    } else {
      onNotice?.('Learning went wrong, so it is trying again with smaller steps.');
      sound = { ...(stuck ? fresh : sound), setbacks: run.setbacks + 1, seconds: stuck ? 0 : run.seconds };
      stepper.startFrom(sound.training);
    }
    const began = performance.now();
    if (began < nextSave && goesOn(sound)) continue;
    saved?.save(packRun(sound));
    nextSave = began + (performance.now() - began) / savingShare;
  }
  return sound.training.weights;
}

/** The loss for each label of a model that hears nothing, and knows only how common each label is. */
function guessingLoss(examples: Example[]): number {
  const counts = new Map<number, number>();
  for (const { labels } of examples) for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1);
  const total = counts.values().reduce((a, b) => a + b);
  return counts.values().reduce((sum, count) => sum - (count / total) * Math.log(count / total), 0);
}
