/** Deep learning: from a learned model to the same with a deep head. */
import type { CommunityBase } from '../community-base.ts';
import type { CommunityModel } from '../community-model.ts';
import { deepNetwork, startDeepHead } from '../deep-head.ts';
import { Problem } from '../problem.ts';
import type { Part } from './batches.ts';
import type { Sentence } from './learn.ts';
import { examplesOf } from './passages.ts';
import { Random } from './random.ts';
import { type TrainOptions, train } from './train.ts';

/** Utterances heard for the statistics of the top layer. */
const sampled = 60;
/** Each frame of a step takes over 3 MB. */
const mostFrames = 300;

/** `fronts` are the base's front for each of `takes`. A model that already has a deep head goes on from it. */
export async function deepen(
  sentences: (Sentence & { fronts: Part[][] })[],
  model: CommunityModel,
  base: CommunityBase,
  options: TrainOptions,
): Promise<CommunityModel> {
  const { units, weights } = model;
  const passages = sentences.map(({ text, takes }) => ({ labels: units.labels(text), takes }));
  const frontOf = new Map(
    sentences.flatMap(({ takes, fronts }) =>
      takes.flatMap((parts, i) => parts.map((part, j) => [part, fronts[i]![j]!])),
    ),
  );
  const shown = (part: Part) => frontOf.get(part)!;
  const examples = (await examplesOf(passages, units.symbols.length, { ...options, mostFrames, shown })).flat();
  if (!examples.length) throw new Problem(`${options.name}: deep learning needs speech with a pause every 6 seconds`);
  const random = new Random(options.seed);
  const start = model.deep ?? (await startDeepHead(base, weights, random.shuffled(examples).slice(0, sampled), random));
  const network = deepNetwork(base, weights, start);
  const { parameters } = await train(examples, start, { ...options, network });
  return { ...model, deep: { ...start, parameters } };
}
