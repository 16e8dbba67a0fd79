import { hash } from 'node:crypto';
import { type Span, totalLength } from '../formats/spans.ts';

const mostSeconds = 5 * 60;

/** People space words and write tones differently from one saying to the next. */
export const sentenceKey = (text: string) => hash('sha256', text.normalize('NFD').replace(/[^\p{L}\p{N}]/gu, ''));

/**
 * The segments to score on and not learn from. All sayings of one sentence fall on the same side, and the choice
 * depends on the text alone, so it stays much the same as a project grows. Texts are in spoken form.
 */
export function chooseHeldBack<T extends Span & { text: string }>(
  segments: T[],
  alreadyLearned: (segment: T) => boolean,
  share = 0.04,
) {
  const wanted = Math.min(mostSeconds, share * totalLength(segments));
  const groups = [...Map.groupBy(segments, ({ text }) => sentenceKey(text))].sort(([a], [b]) => (a < b ? -1 : 1));
  const chosen = new Set<T>();
  let seconds = 0;
  for (const [, group] of groups) {
    if (seconds >= wanted) break;
    if (group.some(alreadyLearned) || seconds + totalLength(group) > 2 * wanted) continue;
    for (const segment of group) chosen.add(segment);
    seconds += totalLength(group);
  }
  return chosen;
}
