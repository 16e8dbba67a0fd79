/** What has been learned of one language: its units, the head's weights, and the sentences behind its n-gram. */
import { z } from 'zod';
import { addAlternatives } from './decoding/alternatives.ts';
import { beamSearch } from './decoding/beam-search.ts';
import { Ngram } from './decoding/ngram.ts';
import { soften } from './decoding/soften.ts';
import { timedWords } from './decoding/words.ts';
import type { Value } from './graph/runtime.ts';
import { Head, type HeadWeights, headFromTensors, headTensors } from './head.ts';
import { Problem } from './problem.ts';
import type { Recognised, RecognisedWord } from './recognised.ts';
import { Units } from './units.ts';
import { packTensors, unpackTensors } from './weights/safetensors.ts';

const temperature = 2;
const description = z.object({ format: z.literal(1), units: z.array(z.string()), sentences: z.array(z.string()) });

export interface CommunityModel {
  units: Units;
  weights: HeadWeights;
  sentences: string[];
}

/** As one safetensors file. */
export function packModel({ units, weights, sentences }: CommunityModel): Uint8Array {
  const about: z.infer<typeof description> = { format: 1, units: units.symbols, sentences };
  return packTensors(headTensors(weights), { voicekeep: JSON.stringify(about) });
}

export function unpackModel(name: string, bytes: Uint8Array): CommunityModel {
  const { tensors, metadata } = unpackTensors(name, bytes);
  const { data } = description.safeParse(JSON.parse(metadata.voicekeep ?? '{}'));
  if (!data) throw new Problem(`${name}: this is not a model that this version of Voicekeep can read`);
  return { units: new Units(data.units), weights: headFromTensors(tensors), sentences: data.sentences };
}

export interface Recogniser extends AsyncDisposable {
  /** From an utterance's features, with times from its start. */
  recognise(features: Value, options?: { alternatives?: boolean }): Promise<Recognised>;
  /** Times the words of a known text, in spoken form. None if it cannot be said in the time. */
  place(features: Value, text: string): Promise<RecognisedWord[]>;
}

export async function loadRecogniser({ units, weights, sentences }: CommunityModel): Promise<Recogniser> {
  const head = await Head.load(weights);
  const ngram = new Ngram(
    sentences.map((text) => units.labels(text)),
    units.symbols.length,
  );
  return {
    async recognise(features, { alternatives = false } = {}) {
      const posteriors = await head.posteriors(features);
      const softened = soften(posteriors, temperature);
      const words = timedWords(posteriors, beamSearch(softened, ngram), units);
      if (alternatives) addAlternatives(words, softened, ngram, units);
      return { text: words.map((word) => word.text).join(' '), words };
    },
    place: async (features, text) => timedWords(await head.posteriors(features), units.labels(text), units),
    [Symbol.asyncDispose]: () => head[Symbol.asyncDispose](),
  };
}
