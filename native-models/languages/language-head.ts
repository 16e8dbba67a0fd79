/** A small head on the community base that says, for each frame, which language it is in. Label 0 is the community's. */
import { framesPerSecond } from '../community-base.ts';
import type { Value } from '../graph/runtime.ts';
import { type HeadWeights, initialParameters } from '../head.ts';
import { framesOf, type Part } from '../training/batches.ts';
import { classifying } from '../training/objectives.ts';
import { Random } from '../training/random.ts';
import { type TrainOptions, train } from '../training/train.ts';
import { stretchesOf } from './stretches.ts';

export interface ContactLanguage {
  tag: string;
  /** The community model has learned to write it. */
  spelled: boolean;
}

export interface LanguageHead {
  parameters: HeadWeights['parameters'];
  /** From label 1 on. */
  languages: ContactLanguage[];
}

const shape = { width: 48, hidden: 96, blocks: 2, kernel: 13 };
/** Of each language in a pass: 5 minutes. One with less is repeated. */
const sideFrames = 15_000;
/** Under 20 s of another language teaches its voices, and not the language. */
const leastFrames = 1000;

export async function learnLanguageHead(
  own: Part[],
  contact: (ContactLanguage & { parts: Part[] })[],
  { mean, deviation }: HeadWeights,
  options: TrainOptions,
): Promise<LanguageHead | undefined> {
  const others = contact.filter(({ parts }) => framesOf(parts) >= leastFrames);
  if (!others.length || !own.length) return undefined;
  const random = new Random(options.seed);
  const examples = [own, ...others.map(({ parts }) => parts)].flatMap((parts, label) => {
    const shuffled = random.shuffled(parts);
    const count = Math.ceil((sideFrames * parts.length) / framesOf(parts));
    return Array.from({ length: count }, (_, i) => ({ ...shuffled[i % parts.length]!, labels: [label] }));
  });
  const start = { mean, deviation, parameters: initialParameters(shape, mean.length, 1 + others.length, random) };
  const recipe = { ...options.recipe, head: shape, epochs: 8, batchFrames: 1500, rate: 0.002, mix: 0.2 };
  const quiet = { saved: undefined, onProgress: undefined };
  const { parameters } = await train(examples, start, { ...options, ...quiet, recipe, objective: classifying });
  return { parameters, languages: others.map(({ tag, spelled }) => ({ tag, spelled })) };
}

/** For each frame, for the `spelled` languages or for the others against the rest, on the scale of `misfitEvidence`. */
export function headEvidence(
  { data, shape: [frames = 0, labels = 0] }: Value,
  all: ContactLanguage[],
  spelled: boolean,
) {
  return Float32Array.from({ length: frames }, (_, t) => {
    let [wanted, rest] = [-Infinity, data[t * labels]!];
    for (const [i, language] of all.entries()) {
      const score = data[t * labels + 1 + i]!;
      if (language.spelled === spelled) wanted = Math.max(wanted, score);
      else rest = Math.max(rest, score);
    }
    return 0.1 * Math.max(-4, Math.min(4, wanted - rest));
  });
}

/** From the head's log-probabilities. Times are seconds from its first frame. */
export function spelledStretches(heard: Value, all: ContactLanguage[]) {
  const labels = heard.shape[1]!;
  const stretches = stretchesOf(headEvidence(heard, all, true), 'ready').filter(({ isOther }) => isOther);
  return stretches.map(({ from, to }) => {
    const frames = heard.data.subarray(from * labels, to * labels);
    const scores = all.map(({ spelled }, i) =>
      spelled ? frames.reduce((sum, score, at) => (at % labels === i + 1 ? sum + score : sum), 0) : -Infinity,
    );
    const { tag } = all[scores.indexOf(Math.max(...scores))]!;
    return { start: from / framesPerSecond, end: to / framesPerSecond, language: tag };
  });
}
