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
 * The community's model does better on whole sentences, and a short part amid another language cannot be judged.
 * Other foreign parts stay apart, so that Whisper can refuse each: one at the edge may be the community's last word.
 */
export function rejoined(all: Part[]): Part[] {
  const isAmid = (i: number) => !!all[i - 1]?.isOther && !!all[i + 1]?.isOther && isShort(all[i]!);
  const parts: Part[] = [];
  for (const [i, part] of all.entries()) {
    const last = parts.at(-1);
    const joins = isAmid(i) || isAmid(i - 1) || (!part.isOther && last?.isOther === false);
    if (joins) Object.assign(last!, { to: part.to, features: undefined });
    else parts.push({ ...part });
  }
  return parts;
}
