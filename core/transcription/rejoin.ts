import type { Value } from '../../native-models/graph/runtime.ts';
import { sampleRate } from '../../native-models/signal/spectrum.ts';
import { shortSeconds } from '../../native-models/whisper/language.ts';

/** Of an utterance, in samples. */
export interface Part {
  from: number;
  to: number;
  isOther: boolean;
  /** Its mean evidence for another language. */
  strength?: number;
  features?: Value;
}

export const isShort = ({ from, to }: Pick<Part, 'from' | 'to'>) => to - from < shortSeconds * sampleRate;

/**
 * The community's model does better on whole sentences, and neither model can judge a short part. Long parts in
 * another language stay apart, so that Whisper can refuse each.
 */
export function rejoined(all: Part[]): Part[] {
  const parts: Part[] = [];
  for (const [i, own] of all.entries()) {
    const isAmid = isShort(own) && !!all[i - 1]?.isOther && !!all[i + 1]?.isOther;
    const [part, last] = [{ ...own, isOther: own.isOther || isAmid }, parts.at(-1)];
    const joins = last?.isOther === part.isOther && (!part.isOther || isShort(last) || isShort(part));
    if (joins) Object.assign(last, { to: part.to, features: undefined });
    else parts.push(part);
  }
  return parts;
}
