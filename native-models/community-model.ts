/** What has been learned of one language: its units, the head's weights, and the sentences behind its n-gram. */
import { z } from 'zod';
import { addAlternatives } from './decoding/alternatives.ts';
import { beamSearch } from './decoding/beam-search.ts';
import { Ngram } from './decoding/ngram.ts';
import { soften } from './decoding/soften.ts';
import { timedWords } from './decoding/words.ts';
import type { Value } from './graph/runtime.ts';
import { Head, type HeadWeights, headFromTensors, headTensors } from './head.ts';
import { headEvidence } from './languages/language-head.ts';
import { type Misfit, measureMisfit, misfitEvidence } from './languages/misfit.ts';
import { Problem } from './problem.ts';
import type { Recognised, RecognisedWord } from './recognised.ts';
import { Units } from './units.ts';
import { packTensors, unpackTensors } from './weights/safetensors.ts';

const temperature = 2;
const description = z.object({
  format: z.literal(1),
  units: z.array(z.string()),
  sentences: z.array(z.string()),
  misfit: z.object({ doubt: z.number(), surprise: z.number() }).optional(),
});

export interface CommunityModel {
  units: Units;
  weights: HeadWeights;
  sentences: string[];
  /** On its own language. */
  misfit?: Misfit;
  /** Only where speech in another language has been marked. */
  languageHead?: HeadWeights;
}

const languagePrefix = 'language.';

/** As one safetensors file. */
export function packModel({ units, weights, sentences, misfit, languageHead }: CommunityModel): Uint8Array {
  const about: z.infer<typeof description> = { format: 1, units: units.symbols, sentences, misfit };
  const tensors = headTensors(weights);
  for (const [name, value] of languageHead?.parameters ?? []) tensors.set(languagePrefix + name, value);
  return packTensors(tensors, { voicekeep: JSON.stringify(about) });
}

export function unpackModel(name: string, bytes: Uint8Array): CommunityModel {
  const { tensors, metadata } = unpackTensors(name, bytes);
  const { data } = description.safeParse(JSON.parse(metadata.voicekeep ?? '{}'));
  if (!data) throw new Problem(`${name}: this is not a model that this version of Voicekeep can read`);
  const parameters: HeadWeights['parameters'] = new Map();
  for (const [own, value] of tensors) {
    if (own.startsWith(languagePrefix) && tensors.delete(own)) parameters.set(own.slice(languagePrefix.length), value);
  }
  const weights = headFromTensors(tensors);
  const languageHead = parameters.size ? { ...weights, parameters } : undefined;
  return { units: new Units(data.units), weights, sentences: data.sentences, misfit: data.misfit, languageHead };
}

export interface Recogniser extends AsyncDisposable {
  /** From an utterance's features, with times from its start. */
  recognise(features: Value, options?: { alternatives?: boolean }): Promise<Recognised>;
  /** Times the words of a known text, in spoken form. None if it cannot be said in the time. */
  place(features: Value, text: string): Promise<RecognisedWord[]>;
  /** For each frame, above 0 where it seems to be in another language than the model's. */
  otherness(features: Value): Promise<Float32Array>;
  /** [frames, labels], log-probabilities. They are computed once for the same features. */
  posteriors(features: Value): Promise<Value>;
  /** Over utterances in its own language. Undefined if they are too few. */
  misfit(all: Value[]): Promise<Misfit | undefined>;
}

export async function loadRecogniser(model: CommunityModel): Promise<Recogniser> {
  const { units, weights, sentences } = model;
  const head = await Head.load(weights);
  const languageHead = model.languageHead && (await Head.load(model.languageHead));
  const known = new WeakMap<Value, Value>();
  async function posteriorsOf(features: Value): Promise<Value> {
    if (!known.has(features)) known.set(features, await head.posteriors(features));
    return known.get(features)!;
  }
  const ngram = new Ngram(
    sentences.map((text) => units.labels(text)),
    units.symbols.length,
  );
  return {
    async recognise(features, { alternatives = false } = {}) {
      const posteriors = await posteriorsOf(features);
      const softened = soften(posteriors, temperature);
      const words = timedWords(posteriors, beamSearch(softened, ngram), units);
      if (alternatives) addAlternatives(words, softened, ngram, units);
      return { text: words.map((word) => word.text).join(' '), words };
    },
    place: async (features, text) => timedWords(await head.posteriors(features), units.labels(text), units),
    posteriors: posteriorsOf,
    async otherness(features) {
      const evidence = misfitEvidence(await posteriorsOf(features), ngram, model.misfit);
      const languages = await languageHead?.posteriors(features);
      return languages ? evidence.map((own, t) => own / 2 + headEvidence(languages, t)) : evidence;
    },
    misfit: async (all) => measureMisfit(await Array.fromAsync(all, posteriorsOf), ngram),
    async [Symbol.asyncDispose]() {
      await head[Symbol.asyncDispose]();
      await languageHead?.[Symbol.asyncDispose]();
    },
  };
}
