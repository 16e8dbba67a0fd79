/** Which language to decode an utterance in. Told the wrong one, Whisper translates. */
import type { Prediction } from './network.ts';
import type { Vocabulary } from './vocabulary.ts';

/** Whisper cannot tell these apart by ear, so the user's choice among them stands. */
const alike = ['hi ur', 'id ms', 'no nn', 'bs hr sr', 'zh yue', 'gl es', 'cs sk'].map((group) => group.split(' '));

/** In less than this, Whisper often hears the wrong language. */
export const shortSeconds = 1.5;

/** From the prediction after the start token. */
function chances(prediction: Prediction, vocabulary: Vocabulary): Map<string, number> {
  if (!vocabulary.languages.size) return new Map([['en', 1]]);
  const raw = [...vocabulary.languages].map(([tag, token]) => [tag, Math.exp(prediction.special(token))] as const);
  const total = raw.reduce((sum, [, chance]) => sum + chance, 0);
  return new Map(raw.map(([tag, chance]) => [tag, chance / total]));
}

export function likeliestLanguage(prediction: Prediction, vocabulary: Vocabulary): string {
  return [...chances(prediction, vocabulary)].reduce((a, b) => (b[1] > a[1] ? b : a))[0];
}

/**
 * Detection is unsure of accents and of short utterances, so the usual language stands unless it is ruled out.
 * Null if it is, and no other is clear.
 */
export function languageOf(
  prediction: Prediction,
  vocabulary: Vocabulary,
  usual: string,
  seconds: number,
): { language: string | null; doubtful: boolean } {
  const all = chances(prediction, vocabulary);
  const best = likeliestLanguage(prediction, vocabulary);
  const group = alike.find((tags) => tags.includes(usual)) ?? [usual];
  const chanceOfUsual = group.reduce((sum, tag) => sum + (all.get(tag) ?? 0), 0);
  const isShort = seconds < shortSeconds;
  if (!group.includes(best) && all.get(best)! > (isShort ? 0.95 : 0.8)) return { language: best, doubtful: false };
  return { language: isShort || chanceOfUsual > 0.02 ? usual : null, doubtful: !isShort && !group.includes(best) };
}

/**
 * For speech that may well be in a language that Whisper has never heard: one of `tags`, or null unless that is clear.
 */
export function languageAmong(prediction: Prediction, vocabulary: Vocabulary, tags: string[], seconds: number) {
  const all = chances(prediction, vocabulary);
  const chanceOf = (tag: string) =>
    (alike.find((group) => group.includes(tag)) ?? [tag]).reduce((sum, own) => sum + (all.get(own) ?? 0), 0);
  const best = tags.reduce((a, b) => (chanceOf(b) > chanceOf(a) ? b : a));
  return {
    language: chanceOf(best) > (seconds < shortSeconds ? 0.95 : 0.2) ? best : null,
    doubtful: chanceOf(best) > 0.01 && chanceOf(best) < 0.9,
  };
}
