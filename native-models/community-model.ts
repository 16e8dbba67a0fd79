/** What has been learned of one language, and its file. */
import { z } from 'zod';
import type { DeepHead } from './deep-head.ts';
import type { Value } from './graph/runtime.ts';
import { type HeadWeights, headFromTensors, headTensors } from './head.ts';
import type { LanguageHead } from './languages/language-head.ts';
import type { Lexicon } from './languages/lexicon.ts';
import type { Misfit } from './languages/misfit.ts';
import { Problem } from './problem.ts';
import type { Adapter } from './speakers/adapter.ts';
import { Units } from './units.ts';
import { packTensors, unpackTensors } from './weights/safetensors.ts';

const strings = z.array(z.string());
const origin = z.object({
  language: z.string(),
  base: z.object({ name: z.string().optional(), layers: z.int(), id: z.string() }),
  terms: strings,
});
const description = z.object({
  format: z.literal(1),
  units: strings,
  decomposed: z.boolean().optional(),
  sentences: strings,
  deepLayers: z.int().optional(),
  origin: origin.optional(),
  misfit: z.object({ doubt: z.number(), surprise: z.number() }).optional(),
  calibration: z.array(z.number()).optional(),
  languages: z.array(z.object({ tag: z.string(), spelled: z.boolean() })).optional(),
  lexicon: z
    .object({
      own: strings,
      contact: z.array(z.tuple([z.string(), strings])),
      tagged: z.array(z.tuple([z.string(), z.string().nullable()])),
    })
    .optional(),
});

export interface CommunityModel {
  units: Units;
  weights: HeadWeights;
  /** The n-gram is made from these. */
  sentences: string[];
  /** On its own language. */
  misfit?: Misfit;
  /** The weights of a word's confidence. */
  calibration?: number[];
  /** Only where speech in another language has been marked. */
  languageHead?: LanguageHead;
  lexicon?: Lexicon;
  voiceSpace?: Value;
  adapters?: Adapter[];
  deep?: DeepHead;
  /** Only in one that has been handed over. */
  origin?: z.infer<typeof origin>;
}

type Tensors = Map<string, Value>;

/** As one safetensors file. */
export function packModel(model: CommunityModel): Uint8Array {
  const { units, weights, sentences, misfit, calibration, languageHead, lexicon, voiceSpace, adapters = [] } = model;
  const about = {
    format: 1,
    units: units.symbols,
    decomposed: units.decomposed || undefined,
    sentences,
    deepLayers: model.deep?.layers,
    origin: model.origin,
    misfit,
    calibration,
    languages: languageHead?.languages,
    lexicon,
  };
  const tensors = headTensors(weights);
  const put = (prefix: string, some: Iterable<[string, Value]> = []) => {
    for (const [name, value] of some) tensors.set(prefix + name, value);
  };
  put('deep.', model.deep && headTensors(model.deep));
  put('deep.top.', model.deep && headTensors({ ...model.deep.top, parameters: new Map() }));
  put('language.', languageHead?.parameters);
  if (voiceSpace) put('voices.', [['space', voiceSpace]]);
  for (const [i, { voice, parameters }] of adapters.entries()) {
    put(`adapter${i}.`, [['voice', { data: voice, shape: [voice.length] }], ...parameters]);
  }
  return packTensors(tensors, { voicekeep: JSON.stringify(about) });
}

export function unpackModel(name: string, bytes: Uint8Array): CommunityModel {
  const { tensors, metadata } = unpackTensors(name, bytes);
  try {
    return modelFrom(tensors, description.parse(JSON.parse(metadata.voicekeep!)));
  } catch (cause) {
    throw new Problem(`${name}: this model is damaged, or a newer Voicekeep made it`, { cause });
  }
}

function modelFrom(tensors: Tensors, data: z.infer<typeof description>): CommunityModel {
  function take(prefix: string): Tensors {
    const taken = [...tensors].filter(([own]) => own.startsWith(prefix) && tensors.delete(own));
    return new Map(taken.map(([own, value]) => [own.slice(prefix.length), value]));
  }
  const { units, sentences, misfit, calibration, lexicon, languages = [{ tag: 'und', spelled: false }] } = data;
  const parameters = take('language.');
  const languageHead = parameters.size ? { parameters, languages } : undefined;
  const voiceSpace = take('voices.').get('space');
  const adapters: Adapter[] = [];
  while (tensors.has(`adapter${adapters.length}.voice`)) {
    const prefix = `adapter${adapters.length}.`;
    adapters.push({ voice: take(`${prefix}voice`).get('')!.data, parameters: take(prefix) });
  }
  const [top, own] = [take('deep.top.'), take('deep.')];
  // A deep head that hears features and not the front has no `top`. The quick head then drafts alone.
  const deep = top.size ? { ...headFromTensors(own), layers: data.deepLayers!, top: headFromTensors(top) } : undefined;
  const weights = headFromTensors(tensors);
  return {
    units: new Units(units, data.decomposed),
    weights,
    sentences,
    misfit,
    calibration,
    languageHead,
    lexicon,
    voiceSpace,
    adapters,
    deep,
    origin: data.origin,
  };
}
