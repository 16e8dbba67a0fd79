/** Greedy decoding of one window, by default with timestamps on, since without them Whisper skips sentences. */
import { type Prediction, type Step, windowFrames } from './network.ts';
import type { Vocabulary } from './vocabulary.ts';

export interface Choice {
  token: number;
  score: number;
  timing: Float32Array;
}

export interface Decoded {
  /** Text tokens and timestamps, then the end of text if it was reached. */
  choices: Choice[];
  /** False if the text ran into a loop or the length limit. A loop's repeats are removed. */
  complete: boolean;
}

/** Packed utterances have no long silence, so text that opens later than this many frames has skipped speech. */
const longestGap = 50;

/** `start` is the prediction after the start token. */
export async function search(
  step: Step,
  vocabulary: Vocabulary,
  start: Prediction,
  language: string,
  mostTokens: number,
  timed = true,
): Promise<Decoded> {
  const entries = [start.entry];
  let prediction = start;
  const feed = async (token: number) => {
    prediction = (await step([{ token, after: entries }]))[0]!;
    entries.push(prediction.entry);
  };
  for (const token of vocabulary.prompt(language)) await feed(token);
  if (!timed) await feed(vocabulary.firstTimestamp - 1);

  const choices: Choice[] = [];
  while (entries.length < mostTokens) {
    const end = { token: vocabulary.endOfText, score: prediction.special(vocabulary.endOfText) };
    const next = (timed ? allowed(prediction, choices, vocabulary) : [prediction.text, end]).reduce((a, b) =>
      b.score > a.score ? b : a,
    );
    choices.push({ ...next, timing: prediction.timing });
    if (next.token === vocabulary.endOfText) return { choices, complete: true };
    const text = choices.filter(({ token }) => token < vocabulary.endOfText);
    const repeats = loopLength(text.map(({ token }) => token));
    if (repeats) return { choices: choices.slice(0, choices.indexOf(text.at(-repeats)!)), complete: false };
    await feed(next.token);
  }
  return { choices, complete: false };
}

/** Timestamps open and close each stretch of text, and never go back. */
function allowed(prediction: Prediction, choices: Choice[], { endOfText, firstTimestamp }: Vocabulary) {
  const isTime = (choice?: Choice) => choice !== undefined && choice.token >= firstTimestamp;
  const [previous, last] = [choices.at(-2), choices.at(-1)];
  const end = { token: endOfText, score: prediction.special(endOfText) };
  if (isTime(last) && (!previous || isTime(previous))) return [prediction.text, end];

  const opens = !last || isTime(last);
  const earliest = (choices.findLast(isTime)?.token ?? firstTimestamp) + (opens ? 0 : 1);
  // Neighbouring timestamps mean the same text, so the likeliest stands for them all.
  let [token, total] = [earliest, 0];
  for (let candidate = earliest; candidate <= firstTimestamp + windowFrames; candidate++) {
    total += Math.exp(prediction.special(candidate));
    if (opens && candidate > earliest + longestGap) continue;
    if (prediction.special(candidate) > prediction.special(token)) token = candidate;
  }
  const time = { token, score: Math.log(total) };
  if (!last) return [time];
  return opens ? [time, end] : [prediction.text, time, end];
}

/** If the tokens end in more repeats than people make, how many tokens follow the first saying; else 0. */
export function loopLength(tokens: number[]): number {
  for (let period = 1; 4 * period <= tokens.length; period++) {
    let run = 0;
    while (run + period < tokens.length && tokens.at(-1 - run) === tokens.at(-1 - run - period)) run++;
    if (run >= Math.max(3 * period, 16)) return run;
  }
  return 0;
}
