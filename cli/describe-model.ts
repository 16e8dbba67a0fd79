import type { Score } from '../core/evaluation/score.ts';
import type { ModelVersion } from '../core/learning/models.ts';
import { duration } from './terminal.ts';

export function describeScore({ cer, wer }: Score): string {
  return `CER ${cer.toFixed(1)}%, WER ${wer.toFixed(1)}%`;
}

export function describeModel({ version, learnedSeconds, earlier, heldBack, comparison }: ModelVersion): string {
  const from = `${duration(learnedSeconds)} of speech${earlier ? `, going on from model ${earlier.version}` : ''}`;
  const result = heldBack
    ? `${describeScore(heldBack)} on ${duration(heldBack.seconds)} held back`
    : 'no segment could be held back for a score';
  const verdict = comparison?.worse ? `. Model ${comparison.version} did better, and was kept` : '';
  return `Model ${version}, learned from ${from}: ${result}${verdict}`;
}
