/** The training loop: the schedule, saving, and recovery from a collapse. */
import { Head, type HeadWeights } from '../head.ts';
import { Problem } from '../problem.ts';
import type { Watch } from '../progress.ts';
import { epochBatches } from './batches.ts';
import { alignedShares, evenShares, examplesOf, type Passage } from './passages.ts';
import { Random } from './random.ts';
import type { Recipe } from './recipe.ts';
import { packRun, type RunState, unpackRun } from './run-state.ts';
import { compileStep } from './step.ts';

/** Where a run is saved as it goes. It must give back only what a run on the same input saved. */
export interface SavedRun {
  load(): Uint8Array | undefined;
  save(bytes: Uint8Array): void;
}

export interface TrainOptions extends Watch {
  recipe: Recipe;
  seed: number;
  saved?: SavedRun;
  /** What to call the input in messages. */
  name: string;
}

/** The loss is judged, and the run saved, after each stretch of this many steps. */
const stretchSteps = 40;
const mostSetbacks = 4;
const warmUp = 0.1;
/** Long segments' text is shared out again as the run passes each of these points. */
const realignments = [0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.7];

export async function train(passages: Passage[], start: HeadWeights, options: TrainOptions): Promise<HeadWeights> {
  const { recipe, seed, saved, name, onProgress, onNotice, signal } = options;
  const fresh: RunState = {
    training: { weights: start, averages: new Map(), step: 0 },
    epoch: 0,
    batch: 0,
    setbacks: 0,
    bestLoss: null,
    shares: passages.map(evenShares),
  };
  const earlier = saved?.load();
  if (earlier) onNotice?.('Going on from where learning stopped.');
  let sound = earlier ? unpackRun(earlier) : fresh;
  await using stepper = await compileStep(start, recipe);
  const guessing = guessingLoss(passages);
  const batchesOf = ({ epoch, shares }: RunState) => {
    const examples = passages.flatMap((passage, i) => examplesOf(passage, shares[i]!));
    return epochBatches(examples, recipe.batchFrames, new Random(seed, epoch));
  };

  while (sound.epoch < recipe.epochs) {
    const run = { ...sound };
    let batches = batchesOf(run);
    let [loss, steps, done] = [0, 0, 0];
    while (steps < stretchSteps && run.epoch < recipe.epochs && Number.isFinite(loss)) {
      signal?.throwIfAborted();
      done = (run.epoch + (run.batch + 0.5) / batches.length) / recipe.epochs;
      const rate = recipe.rate * 0.3 ** run.setbacks * Math.min(done / warmUp, (1 - done) / (1 - warmUp));
      const random = new Random(seed, run.epoch, run.batch, run.setbacks);
      const result = await stepper.step(run.training, batches[run.batch]!, rate, random);
      run.training = result.state;
      loss += (result.loss - loss) / ++steps;
      onProgress?.({ task: 'Learning', done, total: 1 });
      if (++run.batch < batches.length) continue;
      run.batch = 0;
      run.epoch++;
      const passed = (point: number) => Math.ceil(point * recipe.epochs) === run.epoch;
      if (realignments.some(passed)) run.shares = await realign(passages, run);
      batches = batchesOf(run);
    }

    const diverged = !(loss < 2 * (run.bestLoss ?? 1e3) + 0.5);
    const stuck = done > 0.5 && loss > 0.9 * guessing;
    if (!diverged && !stuck) sound = { ...run, bestLoss: Math.min(loss, run.bestLoss ?? loss) };
    else if (run.setbacks === mostSetbacks) {
      throw new Problem(`${name}: nothing could be learned. Check that the text matches the audio and its times`);
    } else {
      onNotice?.('Learning went wrong, so it is trying again with smaller steps.');
      sound = { ...(stuck ? fresh : sound), setbacks: run.setbacks + 1 };
    }
    saved?.save(packRun(sound));
  }
  return sound.training.weights;
}

async function realign(passages: Passage[], { training, shares }: RunState) {
  if (passages.every(({ parts }) => parts.length === 1)) return shares;
  await using head = await Head.load(training.weights);
  const aligned = [];
  for (const [i, passage] of passages.entries()) aligned.push(await alignedShares(passage, shares[i]!, head));
  return aligned;
}

/** The loss for each label of a model that hears nothing, and knows only how common each label is. */
function guessingLoss(passages: Passage[]): number {
  const counts = new Map<number, number>();
  for (const { labels } of passages) for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1);
  const total = counts.values().reduce((a, b) => a + b);
  return counts.values().reduce((sum, count) => sum - (count / total) * Math.log(count / total), 0);
}
