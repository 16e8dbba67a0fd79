import { sampleRate } from '../../native-models/signal/spectrum.ts';
import type { Utterance } from '../../native-models/voice/utterances.ts';
import { byTime, indexSpans, type Span } from '../formats/spans.ts';

/** Less than this beside a span is only the margin around the same speech. */
const shortestRest = 1;

/** The utterances, less what lies within the spans. */
export async function* outside(utterances: AsyncIterable<Utterance>, spans: Span[]): AsyncGenerator<Utterance> {
  const overlapping = indexSpans(spans);
  for await (const utterance of utterances) {
    const taken = overlapping(utterance).sort(byTime);
    if (!taken.length) {
      yield utterance;
      continue;
    }
    const position = (time: number) => Math.round((time - utterance.start) * sampleRate);
    let start = utterance.start;
    for (const span of [...taken, { start: utterance.end, end: utterance.end }]) {
      const end = span.start;
      if (end - start >= shortestRest)
        yield { ...utterance, start, end, samples: utterance.samples.subarray(position(start), position(end)) };
      start = Math.max(start, span.end);
    }
  }
}
