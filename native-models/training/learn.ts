/** From sentences and their features to a community model, afresh or going on from an earlier one. */
import type { CommunityModel } from '../community-model.ts';
import { type HeadWeights, initialParameters } from '../head.ts';
import type { Cutting } from '../unit-schemes.ts';
import { Units } from '../units.ts';
import type { Part } from './batches.ts';
import { examplesOf } from './passages.ts';
import { Random } from './random.ts';
import { channelStatistics } from './stored-features.ts';
import { type TrainOptions, train } from './train.ts';

export interface Sentence {
  /** In spoken form. */
  text: string;
  /** Its parts, at each of the recipe's speeds. */
  takes: Part[][];
  /** Not learned by the earlier model. */
  isNew?: boolean;
}

/** Going on from a model, new sentences are shown up to this many times as often, while they stay the lesser part. */
const mostShowings = 3;

export async function learnModel(
  sentences: Sentence[],
  earlier: CommunityModel | undefined,
  options: TrainOptions,
  cutting?: Cutting,
) {
  const texts = sentences.map(({ text }) => text);
  const units =
    earlier?.units.extendedBy(texts) ?? new Units(undefined, cutting?.decomposed).extendedBy(texts, cutting?.cut);
  const labels = units.symbols.length;
  const start = earlier ? withLabels(earlier.weights, labels) : firstWeights(sentences, labels, options);
  const added = sentences.filter(({ isNew }) => earlier && isNew);
  const showings = Math.max(1, Math.min(mostShowings, Math.floor(sentences.length / (3 * added.length))));
  const passages = sentences.map(({ text, takes }) => ({ labels: units.labels(text), takes }));
  const examples = await examplesOf(passages, labels, options);
  const again = examples.filter((_, i) => earlier && sentences[i]!.isNew);
  const shown = [...examples, ...Array.from({ length: showings - 1 }, () => again).flat()].flat();
  const deep = earlier?.deep && withLabels(earlier.deep, labels);
  const model: CommunityModel = { units, weights: await train(shown, start, options), sentences: texts, deep };
  return model;
}

function firstWeights(sentences: Sentence[], labels: number, { recipe, seed }: TrainOptions): HeadWeights {
  const parts = sentences.flatMap((sentence) => sentence.takes[0]!);
  const { width } = parts[0]!.features();
  const statistics = channelStatistics(
    parts.values().map((part) => part.features()),
    width,
  );
  return { ...statistics, parameters: initialParameters(recipe.head, width, labels, new Random(seed)) };
}

/** Units met since the earlier model start out unlikely everywhere. */
function withLabels<T extends HeadWeights>(weights: T, labels: number): T {
  const parameters = new Map(weights.parameters);
  for (const [name, fill] of [
    ['output.weight', 0],
    ['output.bias', -4],
  ] as const) {
    const { data, shape } = parameters.get(name)!;
    const larger = new Float32Array((data.length / shape[0]!) * labels).fill(fill);
    larger.set(data);
    parameters.set(name, { data: larger, shape: shape.with(0, labels) });
  }
  return { ...weights, parameters };
}
