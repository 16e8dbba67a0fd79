/** Deep learning: from a learned model to the same with a deep head. */
import type { CommunityBase } from '../community-base.ts';
import type { CommunityModel } from '../community-model.ts';
import { deepNetwork, startDeepHead } from '../deep-head.ts';
import { Problem } from '../problem.ts';
import type { Sentence } from './learn.ts';
import { examplesOf } from './passages.ts';
import { Random } from './random.ts';
import { type TrainOptions, train } from './train.ts';

/** Utterances heard for the statistics of the top layer. */
const sampled = 60;
/** A step's memory grows with the square of an utterance's length. */
const mostFrames = 400;

/** A model that already has a deep head goes on from it. */
export async function deepen(
  sentences: Sentence[],
  model: CommunityModel,
  base: CommunityBase,
  options: TrainOptions,
): Promise<CommunityModel> {
  const { units, weights } = model;
  const passages = sentences.map(({ text, takes }) => ({ labels: units.labels(text), takes }));
  const examples = (await examplesOf(passages, units.symbols.length, { ...options, mostFrames })).flat();
  if (!examples.length) throw new Problem(`${options.name}: deep learning needs speech with a pause every 8 seconds`);
  const random = new Random(options.seed);
  const start = model.deep ?? (await startDeepHead(base, weights, random.shuffled(examples).slice(0, sampled), random));
  const network = deepNetwork(base, weights, start);
  const { parameters } = await train(examples, { ...weights, parameters: start.parameters }, { ...options, network });
  return { ...model, deep: { ...start, parameters } };
}
