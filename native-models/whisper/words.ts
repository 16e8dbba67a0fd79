/** Shares a window's text out among the utterances packed into it. `edges` are their boundaries, in frames. */
import type { Recognised } from '../recognised.ts';
import { windowFrames, windowSeconds } from './network.ts';
import type { Choice } from './search.ts';
import { tokenStarts } from './timing.ts';
import type { Vocabulary } from './vocabulary.ts';

/** Times each word and gives it to the utterance that it overlaps most. */
export function placeWords(choices: Choice[], edges: number[], vocabulary: Vocabulary): Recognised[] {
  const frames = edges.at(-1)!;
  const starts = tokenStarts(
    choices.map((choice) => choice.timing),
    frames,
  );
  const text = choices.flatMap((choice, i) =>
    choice.token < vocabulary.endOfText ? { ...choice, from: starts[i]!, to: starts[i + 1] ?? frames } : [],
  );
  const found = edges.slice(1).map((): Recognised => ({ text: '', words: [] }));
  let next = 0;
  for (const word of vocabulary.words(text.map(({ token }) => token))) {
    const tokens = text.slice(next, next + word.tokens);
    next += word.tokens;
    if (!/[\p{L}\p{N}]/u.test(word.text)) continue;
    // The pause after a word goes to its punctuation.
    const [from, to] = [tokens[0]!.from, tokens[word.spokenTokens - 1]!.to];
    const overlaps = found.map((_, i) => Math.min(to, edges[i + 1]!) - Math.max(from, edges[i]!));
    const i = overlaps.indexOf(Math.max(...overlaps));
    const time = (frame: number) =>
      ((Math.max(edges[i]!, Math.min(edges[i + 1]!, frame)) - edges[i]!) * windowSeconds) / windowFrames;
    const confidence = Math.exp(tokens.reduce((sum, { score }) => sum + score, 0) / tokens.length);
    found[i]!.text += word.text;
    found[i]!.words.push({ start: time(from), end: time(to), text: word.text.trim(), confidence });
  }
  return found;
}

/** Whisper leaves a sentence that it takes to be cut short for the next window. This is how many utterances it finished. */
export function finishedCount(choices: Choice[], edges: number[], { endOfText, firstTimestamp }: Vocabulary): number {
  const lastText = choices.findLastIndex(({ token }) => token < endOfText);
  const [closing, opening] = choices.slice(lastText + 1).filter(({ token }) => token >= firstTimestamp);
  const ends = edges.slice(1);
  const reached = closing ? closing.token - firstTimestamp : Infinity;
  // An utterance ends in about 0.3 s of silence; one that was given may end in more.
  if (!opening && ends.at(-1)! - reached < 50) return ends.length;
  return ends.filter((end) => end - reached < 25).length;
}
