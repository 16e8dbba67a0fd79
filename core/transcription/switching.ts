/** Drafts speech that switches between the community's language and those that Whisper knows, as one timeline. */
import { framesPerSecond } from '../../native-models/community-base.ts';
import type { Value } from '../../native-models/graph/runtime.ts';
import { cutsOf, stretchesOf } from '../../native-models/languages/stretches.ts';
import type { Recognised } from '../../native-models/recognised.ts';
import { quietestPoint } from '../../native-models/signal/quietest-point.ts';
import { sampleRate } from '../../native-models/signal/spectrum.ts';
import { blockPrints } from '../../native-models/speakers/prints.ts';
import { blockFrames } from '../../native-models/speakers/voice-space.ts';
import type { Utterance } from '../../native-models/voice/utterances.ts';
import type { ContactModel } from '../../native-models/whisper/contact-model.ts';
import { whisperKnows } from '../../native-models/whisper/known-languages.ts';
import { primaryLanguage } from '../formats/language.ts';
import { isCommunityLanguage } from '../project/community-language.ts';
import { inTurns } from '../voices/turns.ts';
import type { Heard, Spoken } from './heard.ts';
import type { OpenModel } from './open-model.ts';
import { isShort, type Part, rejoined } from './rejoin.ts';
import { inLanguage, splitSpelled } from './spelled.ts';
import type { Transcriber } from './transcribe.ts';
import { Wariness } from './wariness.ts';

/** A stretch with the community model's reading of it. Only one that Whisper is to hear still has its samples. */
interface Piece<T> extends Utterance {
  heard: Heard<T>[];
  /** A person has marked it as this contact language. */
  language?: string;
  strength?: number;
  cutFrom?: { whole: Heard<T>[]; pieces: number };
}

export interface Languages {
  community: string;
  /** Those that Whisper knows. */
  contact: string[];
  /** Called at the first stretch that needs it. Undefined where Whisper is not to be had. */
  whisper(): Promise<ContactModel | undefined>;
}

export interface SwitchingOptions {
  alternatives?: boolean;
  /** Ask little evidence of another language, as where it has just been heard. */
  eager?: boolean;
}

const nothing: Recognised = { text: '', words: [] };
const samplesPerFrame = sampleRate / framesPerSecond;
/** A switch is moved to the quietest point this near. */
const reach = 0.25 * sampleRate;
/** Below this mean confidence, Whisper is guessing at a language that it does not know. */
const leastConfidence = 0.4;
/** For this long after another language, less evidence is asked of it. */
const readySeconds = 30;
const runOn = 6 * sampleRate;

export function switching(model: OpenModel, languages: Languages, options: SwitchingOptions): Transcriber['hear'] {
  const { community, contact } = languages;

  async function piece<T extends Spoken>(utterance: T, isOther: boolean, features?: Value): Promise<Piece<T>> {
    const { start, end, samples, span } = utterance;
    const own = samples.some(Boolean) ? (features ?? (await model.base.encode(samples))) : undefined;
    const whole: Heard<T> = {
      ...(own ? await model.recogniser.recognise(own, options) : nothing),
      language: community,
      utterance: { ...utterance, samples: new Float32Array() },
      blocks: own && blockPrints(own, blockFrames),
    };
    const marked = span?.language;
    const heard = marked
      ? [inLanguage(whole, isCommunityLanguage(marked, community) || whisperKnows(marked) ? undefined : marked)]
      : splitSpelled(whole, own && !isOther ? await model.recogniser.spelled(own) : []);
    return { start, end, samples: isOther ? samples : whole.utterance.samples, heard };
  }

  /** Speech in the community's language, by voice. */
  async function* turns<T extends Spoken>(utterance: T, features?: Value): AsyncGenerator<Piece<T>> {
    for await (const [turn, own] of inTurns(model, utterance, features)) yield await piece(turn, false, own);
  }

  const evidenceIn = async (features: Value, bar: number) =>
    (await model.recogniser.otherness(features)).map((own) => own - bar);

  /** The base hears each frame in the light of its whole utterance, so each stretch is heard and judged again alone. */
  async function* sorted<T extends Spoken>(
    utterance: T,
    features: Value,
    evidence: Float32Array,
    bar: number,
  ): AsyncGenerator<Piece<T>> {
    const { samples, span } = utterance;
    const cuts = cutsOf(await model.recogniser.posteriors(features), stretchesOf(evidence, 'ready'));
    const edges = cuts.map((cut) =>
      quietestPoint(samples, cut * samplesPerFrame - reach, cut * samplesPerFrame + reach),
    );
    const judged: Part[] = [];
    for (const [i, from] of [0, ...edges].entries()) {
      const to = edges[i] ?? samples.length;
      const alone = cuts.length ? await model.base.encode(samples.subarray(from, to)) : features;
      const own = cuts.length ? await evidenceIn(alone, bar) : evidence;
      const beyond = own.reduce((a, b) => a + b, 0) / own.length;
      judged.push({ from, to, isOther: beyond > 0, strength: bar + beyond, features: alone });
    }
    const parts = rejoined(judged);
    const whole = await piece(utterance, parts[0]!.isOther, features);
    if (parts.length === 1) yield { ...whole, strength: parts[0]!.strength };
    for (const { from, to, isOther, strength, features: own } of parts.length > 1 ? parts : []) {
      const [start, end] = [from, to].map((at) => utterance.start + at / sampleRate);
      const last = span ? to === samples.length && utterance.last : undefined;
      const part = await piece({ ...utterance, start, end, samples: samples.subarray(from, to), last }, isOther, own);
      yield { ...part, strength, cutFrom: { whole: whole.heard, pieces: parts.length } };
    }
  }

  /** In run-on speech, a change of voice is the best sign of a switch. In a short utterance it leaves too little to judge. */
  async function* encoded<T extends Spoken>(utterances: AsyncIterable<T>): AsyncGenerator<[T, Value?]> {
    for await (const utterance of utterances) {
      const { samples } = utterance;
      const features = samples.some(Boolean) ? await model.base.encode(samples) : undefined;
      if (contact.length && samples.length > runOn) yield* inTurns(model, utterance, features);
      else yield [utterance, features];
    }
  }

  async function* pieces<T extends Spoken>(utterances: AsyncIterable<T>, wariness: Wariness): AsyncGenerator<Piece<T>> {
    let otherAt = -Infinity;
    for await (const [utterance, features] of encoded(utterances)) {
      const { span } = utterance;
      if (span?.language || utterance.sung || !contact.length || !features) {
        const language = contact.find((tag) => primaryLanguage(tag) === primaryLanguage(span?.language));
        if (language) yield { ...(await piece(utterance, true, features)), language };
        else yield* turns(utterance, features);
        continue;
      }
      const { bar } = wariness;
      const evidence = await evidenceIn(features, bar);
      const isReady = options.eager || (!bar && utterance.start > otherAt && utterance.start < otherAt + readySeconds);
      const stretches = stretchesOf(evidence, isReady ? 'ready' : 'wary');
      if (!stretches.some(({ isOther }) => isOther)) {
        yield* turns(utterance, features);
        continue;
      }
      otherAt = utterance.start;
      yield* sorted(utterance, features, evidence, bar);
    }
  }

  /** Each piece, with Whisper's reading where that stands. */
  async function* judged<T>(all: AsyncGenerator<Piece<T>>, wariness: Wariness): AsyncGenerator<[Piece<T>, Heard<T>?]> {
    for await (const first of all) {
      const whisper = first.samples.length ? await languages.whisper() : undefined;
      const among = contact.filter((tag) => whisper?.knows(tag));
      if (!whisper || !among.length) {
        yield [first];
        continue;
      }
      // From here on everything goes through Whisper's queue, which keeps it in order and lets the empty pieces pass.
      const rest = (async function* () {
        yield first;
        yield* all;
      })();
      for await (const { utterance, language, text, words } of whisper.transcribeAmong(rest, among, (time) =>
        wariness.isUrgent(time),
      )) {
        const confidence = words.reduce((sum, word) => sum + word.confidence, 0) / words.length;
        const tag = among.find((own) => primaryLanguage(own) === primaryLanguage(language));
        const stands = tag && utterance.samples.length && (utterance.language || confidence >= leastConfidence);
        if (stands) wariness.confirmed(utterance.start);
        else if (utterance.strength && !isShort({ from: 0, to: utterance.samples.length }))
          wariness.refused(utterance.start, utterance.strength);
        yield stands
          ? [
              utterance,
              { ...utterance.heard[0]!, language: utterance.language ?? tag, text, words, unaided: undefined },
            ]
          : [utterance];
      }
    }
  }

  // An utterance in which no other language was confirmed is given uncut.
  return async function* <T extends Spoken>(utterances: AsyncIterable<T>) {
    const [held, wariness] = [[] as [Piece<T>, Heard<T>?][], new Wariness()];
    for await (const result of judged(pieces(utterances, wariness), wariness)) {
      const { cutFrom } = result[0];
      if (held.push(result) < (cutFrom?.pieces ?? 1)) continue;
      const all = held.splice(0);
      if (cutFrom && !all.some(([, other]) => other)) yield* cutFrom.whole;
      else yield* all.flatMap(([own, other]) => other ?? own.heard);
    }
  };
}
