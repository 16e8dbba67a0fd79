/**
 * The CTC loss, inside the graph, so that a whole training step is one run and no activation is copied out.
 * Label 0 is the blank. Each utterance is a lane of the lattice: its states are its labels with blanks between them.
 */
import type { Feeds } from '../graph/runtime.ts';
import { any, apply, concat, constant, input, integers, operation, type Subgraph, Tensor } from '../graph/tensor.ts';

const never = -1e30;

export interface Target {
  /** Where the utterance lies among the batch's frames. */
  start: number;
  frames: number;
  labels: ArrayLike<number>;
}

/** The fewest frames that can spell these labels: a repeated label needs a blank between. */
export function framesNeeded(labels: ArrayLike<number | string>): number {
  let needed = labels.length;
  for (let i = 1; i < labels.length; i++) if (labels[i] === labels[i - 1]) needed++;
  return needed;
}

/** [frames, labels] log-probabilities → the summed negative log-likelihood of the targets given by `ctcFeeds`. */
export function ctcLoss(logProbabilities: Tensor): Tensor {
  const labels = logProbabilities.width;
  const frameOf = input('frameOf', [any, any], 'int32'); // [lanes, time]
  const slotOf = input('slotOf', [any], 'int32'); // the reverse: for each frame, its place in frameOf
  const spelling = input('spelling', [any, any, labels]); // [lanes, states, labels], one-hot
  const begin = input('begin', [any, any]); // [2 × lanes, states]; the second half runs backwards
  const skip = input('skip', [any, any]); // the same shape: 0 where a state may be reached from two before it

  // Lanes are filled out with frames that are certainly blank, which leaves their likelihood as it is.
  const blank = constant(new Float32Array(labels).fill(never).fill(0, 0, 1), [1, labels]);
  const emissions = concat(0, [logProbabilities.detach(), blank])
    .rows(frameOf)
    .matmul(spelling, { transposeB: true })
    .transpose(1, 0, 2); // [time, lanes, states]
  const bothWays = concat(1, [emissions, emissions.reverse(0, 2)]);
  const scan = operation('Scan', [begin, skip, bothWays], { body: latticeStep(), num_scan_inputs: 1 }, 3);
  const halves = operation('Split', [new Tensor(scan, bothWays.shape, 'float32', 2)], { axis: 1, num_outputs: 2 }, 2);
  const half = (index: number) => new Tensor(halves, emissions.shape, 'float32', index);
  const through = half(0).add(emissions).add(half(1).reverse(0, 2)); // all paths through each state at each time

  const likelihoods = apply('ReduceLogSumExp', [through.slice(0, 0, 1), integers([2])], [1, any, 1]);
  const bySlot = through.softmax().transpose(1, 0, 2).matmul(spelling).reshape(any, labels);
  const occupancy = bySlot.pad(0, 0, 1).rows(slotOf);
  // The gradient is minus the occupancy. This term has that gradient, and the value 0.
  const linearised = logProbabilities.sub(logProbabilities.detach()).mul(occupancy).sum();
  return likelihoods.sum().add(linearised).mul(-1);
}

/** From the scores of arriving in each state, and that frame's emissions, to the scores of arriving at the next. */
function latticeStep(): Subgraph {
  const inputs = ['arriving', 'skipping', 'emission'].map((name) => input(name, [any, any]));
  const [arriving, skip, emission] = inputs as [Tensor, Tensor, Tensor];
  const stay = arriving.add(emission);
  const shifted = stay.pad(1, 2, 0, never);
  const ways = [stay, shifted.slice(1, 1, -1), shifted.slice(1, 0, -2).add(skip)];
  const best = ways.reduce((a, b) => a.atLeast(b));
  const total = ways.map((way) => way.sub(best).exp()).reduce((a, b) => a.add(b));
  return { inputs, outputs: [total.log().add(best), skip, arriving] };
}

export function ctcFeeds(targets: Target[], frames: number, labels: number): Feeds {
  const lanes = targets.length;
  const time = Math.max(...targets.map((target) => target.frames));
  const states = 2 * Math.max(...targets.map((target) => target.labels.length)) + 1;
  // Index -1 is the row that ctcLoss appends.
  const frameOf = new Int32Array(lanes * time).fill(-1);
  const slotOf = new Int32Array(frames).fill(-1);
  const spelling = new Float32Array(lanes * states * labels);
  const begin = new Float32Array(2 * lanes * states).fill(never);
  const skip = new Float32Array(2 * lanes * states).fill(never);
  targets.forEach((target, lane) => {
    for (let t = 0; t < target.frames; t++) {
      frameOf[lane * time + t] = target.start + t;
      slotOf[target.start + t] = lane * time + t;
    }
    const last = 2 * target.labels.length;
    const label = (state: number) => (state % 2 ? target.labels[state >> 1] : 0);
    for (let state = 0; state <= last; state++) {
      const [forward, backward] = [lane * states + state, (lanes + lane + 1) * states - 1 - state];
      spelling[forward * labels + label(state)!] = 1;
      if (state < 2) begin[forward] = 0;
      if (state > last - 2) begin[backward] = 0;
      if (state >= 2 && label(state) !== label(state - 2)) skip[forward] = 0;
      if (state <= last - 2 && label(state) !== label(state + 2)) skip[backward] = 0;
    }
  });
  return {
    frameOf: { data: frameOf, shape: [lanes, time] },
    slotOf: { data: slotOf, shape: [frames] },
    spelling: { data: spelling, shape: [lanes, states, labels] },
    begin: { data: begin, shape: [2 * lanes, states] },
    skip: { data: skip, shape: [2 * lanes, states] },
  };
}
