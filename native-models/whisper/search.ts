/** Beam search over one window, with timestamps on, since without them Whisper skips sentences. */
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

interface Hypothesis {
  choices: Choice[];
  entries: number[];
  score: number;
}

const beamWidth = +(process.env.BEAM ?? 4);
/** Hypotheses this far behind, in nats, are dropped: most steps then have one or two rows. */
const beamMargin = +(process.env.MARGIN ?? 2.5);
const latestFirstTimestamp = 50; // 1 s

export async function search(
  step: Step,
  vocabulary: Vocabulary,
  prompt: { entries: number[]; prediction: Prediction },
  mostTokens: number,
): Promise<Decoded> {
  let beam: Hypothesis[] = [{ choices: [], entries: prompt.entries, score: 0 }];
  let predictions = [prompt.prediction];
  const finished: Hypothesis[] = [];
  const mean = ({ score, choices }: Hypothesis) => score / choices.length;
  while (true) {
    const grown = beam.flatMap(({ choices, entries, score }, i) =>
      allowed(predictions[i]!, choices, vocabulary).map((next) => ({
        choices: [...choices, { ...next, timing: predictions[i]!.timing }],
        entries,
        score: score + next.score,
      })),
    );
    grown.sort((a, b) => b.score - a.score);
    const kept = grown.slice(0, beamWidth).filter(({ score }) => score > grown[0]!.score - beamMargin);
    const ended = ({ choices }: Hypothesis) => choices.at(-1)!.token === vocabulary.endOfText;
    finished.push(...kept.filter(ended));
    finished.sort((a, b) => mean(b) - mean(a));
    beam = kept.filter((hypothesis) => !ended(hypothesis));
    const [best, leader] = [finished[0], beam[0]];
    if (!leader || (best && ended(kept[0]!) && mean(best) >= mean(leader) && finished.length >= beamWidth)) {
      return { choices: best!.choices, complete: true };
    }

    const text = leader.choices.filter(({ token }) => token < vocabulary.endOfText);
    const repeats = loopLength(text.map(({ token }) => token));
    if (repeats || leader.choices.length >= mostTokens) {
      const end = repeats ? leader.choices.indexOf(text.at(-repeats)!) : undefined;
      return best ? { choices: best.choices, complete: true } : { choices: leader.choices.slice(0, end), complete: false };
    }
    predictions = await step(beam.map(({ choices, entries }) => ({ token: choices.at(-1)!.token, after: entries })));
    beam = beam.map((hypothesis, i) => ({ ...hypothesis, entries: [...hypothesis.entries, predictions[i]!.entry] }));
  }
}

/** Timestamps open and close each stretch of text, and never go back. */
function allowed(prediction: Prediction, choices: Choice[], { endOfText, firstTimestamp }: Vocabulary) {
  const isTime = (choice?: Choice) => choice !== undefined && choice.token >= firstTimestamp;
  const [previous, last] = [choices.at(-2), choices.at(-1)];
  const end = { token: endOfText, score: prediction.special(endOfText) };
  if (isTime(last) && (!previous || isTime(previous))) return [...prediction.text, end];

  const earliest = (choices.findLast(isTime)?.token ?? firstTimestamp) + (last && !isTime(last) ? 1 : 0);
  const latest = firstTimestamp + (last ? windowFrames : latestFirstTimestamp);
  // Neighbouring timestamps mean the same text, so the likeliest stands for them all.
  let [token, total] = [earliest, 0];
  for (let candidate = earliest; candidate <= latest; candidate++) {
    total += Math.exp(prediction.special(candidate));
    if (prediction.special(candidate) > prediction.special(token)) token = candidate;
  }
  if (!last) return [{ token, score: 0 }];
  const time = { token, score: Math.log(total) };
  return isTime(last) ? [time, end] : [...prediction.text, time, end];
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
