/** From a head's posteriors to words, steered by the sentences that it learned and by any writing. */
import type { CommunityModel } from '../community-model.ts';
import type { Value } from '../graph/runtime.ts';
import { doubtfulBelow, type RecognisedWord } from '../recognised.ts';
import { readAgain } from './alternatives.ts';
import { beamSearch } from './beam-search.ts';
import { chanceOf, signsOf, usualWeights } from './confidence.ts';
import { familiarityFrom } from './familiarity.ts';
import { favouring } from './known-words.ts';
import { Ngram } from './ngram.ts';
import { soften } from './soften.ts';
import { timedWords } from './words.ts';

/** In spoken form, with no sound behind it. */
export interface Writing {
  sentences: string[];
  /** Words that a person has asked for, which are favoured more. */
  wanted: string[];
}

const temperature = 2;
/** In nats, for each letter of a word beyond its second. */
const [knownReward, wantedReward] = [1, 3];

export function decoderFor({ units, sentences, calibration = usualWeights }: CommunityModel, writing?: Writing) {
  const size = units.symbols.length;
  const ngramOf = (texts: string[]) =>
    new Ngram(
      texts.map((text) => units.labels(text)),
      size,
    );
  const learned = new Set(sentences);
  const canWrite = (word: string) => units.text(units.labels(word)) === word;
  const written = (writing?.sentences ?? []).flatMap((text) =>
    learned.has(text) ? [] : text.split(' ').filter(canWrite).join(' ') || [],
  );
  const familiarity = familiarityFrom(sentences, written);
  const rewarded = (words: Iterable<string>, reward: number) =>
    [...words].map((word): [number[], number] => [units.labels(word), reward * Math.max(0, [...word].length - 2)]);
  const ngram = ngramOf(sentences);
  const steering = favouring(
    written.length ? ngramOf([...sentences, ...written]) : ngram,
    [...rewarded(familiarity.known, knownReward), ...rewarded(writing?.wanted.filter(canWrite) ?? [], wantedReward)],
    size,
  );

  /** With what each word's confidence is made of. */
  function read(posteriors: Value, alternatives = false): { words: RecognisedWord[]; signs: number[][] } {
    const softened = soften(posteriors, temperature);
    const words = timedWords(softened, beamSearch(softened, steering), units);
    const [texts, again] = [words.map(({ text }) => text), readAgain(words, softened, steering, units)];
    const signs = words.map((word, i) => signsOf(word, posteriors, again[i]!.share, familiarity.of(texts, i)));
    for (const [i, word] of words.entries()) {
      word.confidence = chanceOf(signs[i]!, calibration);
      if (alternatives && word.confidence < doubtfulBelow) word.alternatives = again[i]!.others;
    }
    return { words, signs };
  }
  /** The n-gram is of the learned sentences alone. */
  return { read, ngram };
}
