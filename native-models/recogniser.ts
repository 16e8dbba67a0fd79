/** A community model at work. */
import type { CommunityBase, Features } from './community-base.ts';
import type { CommunityModel } from './community-model.ts';
import { decoderFor, type Writing } from './decoding/decoder.ts';
import { greedyLabels } from './decoding/greedy.ts';
import type { Ngram } from './decoding/ngram.ts';
import { soften } from './decoding/soften.ts';
import { timedWords } from './decoding/words.ts';
import { deepNetwork } from './deep-head.ts';
import type { Value } from './graph/runtime.ts';
import { Head } from './head.ts';
import { headEvidence, spelledStretches } from './languages/language-head.ts';
import { wordTagger } from './languages/lexicon.ts';
import { type Misfit, measureMisfit, misfitEvidence } from './languages/misfit.ts';
import type { Recognised, RecognisedWord } from './recognised.ts';
import { nearestVoice } from './speakers/match.ts';
import { printOf } from './speakers/prints.ts';
import { loadVoiceSpace, type VoiceSpace } from './speakers/voice-space.ts';

export interface Recogniser extends AsyncDisposable {
  /** From an utterance's features, with times from its start. */
  recognise(features: Features, options?: { alternatives?: boolean }): Promise<Recognised>;
  /** The same words, with the signs that each one's confidence is made of. */
  weigh(features: Features): Promise<{ words: RecognisedWord[]; signs: number[][] }>;
  /** Times the words of a known text, in spoken form. None if it cannot be said in the time. */
  place(features: Value, text: string): Promise<RecognisedWord[]>;
  /** For each frame, above 0 where it seems to be in a language that the model cannot spell. */
  otherness(features: Value): Promise<Float32Array>;
  /** Where the speech is in a contact language that the model can spell. */
  spelled(features: Value): Promise<ReturnType<typeof spelledStretches>>;
  /** [frames, labels], log-probabilities by the quick head. They are computed once for the same features. */
  posteriors(features: Value): Promise<Value>;
  /** The same by both heads, where there is a deep one. */
  surest(features: Features): Promise<Value>;
  /** Over utterances in its own language. Undefined if they are too few. */
  misfit(all: Value[]): Promise<Misfit | undefined>;
  /** Of the sentences that it learned. */
  ngram: Ngram;
  voices?: VoiceSpace;
}

/** The deep head's weight against the quick one's. */
const deepShare = 0.7;

function once<Key extends object, Result>(compute: (key: Key) => Promise<Result>) {
  const known = new WeakMap<Key, Promise<Result>>();
  return (key: Key) => known.getOrInsertComputed(key, () => compute(key));
}

/** The deep head is used only if `base` is given and has its layers. */
export async function loadRecogniser(
  model: CommunityModel,
  base?: CommunityBase,
  writing?: Writing,
): Promise<Recogniser> {
  const { units, weights, adapters = [], deep } = model;
  await using loaded = new AsyncDisposableStack();
  const heads = [loaded.use(await Head.load(weights))];
  for (const { parameters } of adapters) heads.push(loaded.use(await Head.load(weights, parameters)));
  const deepHead =
    deep && base?.holds(deep.layers) && loaded.use(await Head.load(deep, undefined, deepNetwork(base, weights, deep)));
  const languages = model.languageHead?.languages ?? [];
  const languageHead = model.languageHead && loaded.use(await Head.load({ ...weights, ...model.languageHead }));
  const voices = model.voiceSpace && loaded.use(await loadVoiceSpace(model.voiceSpace));
  const means = adapters.length ? [weights.mean, ...adapters.map(({ voice }) => voice)] : [];
  const centres = (await voices?.place(means.map((mean) => ({ mean, frames: Infinity })))) ?? [];

  /** An adapter is for speech that is nearer to its voice than to the mean of what the head learned. */
  async function headFor(features: Value): Promise<Head> {
    const [print] = centres.length ? await voices!.place([printOf(features)]) : [];
    return heads[(print && nearestVoice(print, centres)?.index) ?? 0]!;
  }
  const posteriors = once(async (features: Value) => (await headFor(features)).posteriors(features));
  const best = once(async (features: Features) => {
    const quick = await posteriors(features);
    if (!deepHead || !features.front) return quick;
    const deeper = await deepHead.posteriors(features.front);
    return soften({ ...quick, data: quick.data.map((own, i) => own + deepShare * (deeper.data[i]! - own)) }, 1);
  });
  const languagesIn = once(async (features: Value) => languageHead?.posteriors(features));
  const { read, ngram } = decoderFor(model, writing);
  const languageOf = model.lexicon && wordTagger(model.lexicon);
  const tagged = (words: RecognisedWord[]) =>
    languageOf ? words.map((word) => ({ ...word, language: languageOf(word.text) })) : words;
  const kept = loaded.move();
  return {
    async recognise(features, { alternatives } = {}) {
      const { words } = read(await best(features), alternatives);
      return {
        text: words.map((word) => word.text).join(' '),
        words: tagged(words),
        unaided: units.text(greedyLabels(await best(features))),
      };
    },
    weigh: async (features) => read(await best(features)),
    place: async (features, text) => tagged(timedWords(await posteriors(features), units.labels(text), units)),
    posteriors,
    surest: best,
    async otherness(features) {
      const evidence = misfitEvidence(await posteriors(features), ngram, model.misfit);
      const heard = languages.some(({ spelled }) => !spelled) && (await languagesIn(features));
      const byHead = heard && headEvidence(heard, languages, false);
      return byHead ? evidence.map((own, t) => own / 2 + byHead[t]!) : evidence;
    },
    async spelled(features) {
      const heard = languages.some(({ spelled }) => spelled) && (await languagesIn(features));
      return heard ? spelledStretches(heard, languages) : [];
    },
    ngram,
    misfit: async (all) => measureMisfit(await Array.fromAsync(all, posteriors), ngram),
    voices,
    [Symbol.asyncDispose]: () => kept.disposeAsync(),
  };
}
