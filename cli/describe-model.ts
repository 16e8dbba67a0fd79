import type { Score } from '../core/evaluation/score.ts';
import type { ModelVersion } from '../core/learning/models.ts';
import { duration } from './terminal.ts';

export function describeScore({ cer, wer }: Score): string {
  return `CER ${cer.toFixed(1)}%, WER ${wer.toFixed(1)}%`;
}

export function describeModel(model: ModelVersion): string {
  if (model.received) return `Model ${model.version}, handed over by the ${model.received.language} project`;
  const { version, learnedSeconds, earlier, heldBack, comparison, adapted, gaps, deep, leftOut } = model;
  const from = `${duration(learnedSeconds)} of speech${earlier ? `, going on from model ${earlier.version}` : ''}`;
  const result = heldBack
    ? `${describeScore(heldBack)} on ${duration(heldBack.seconds)} held back`
    : 'no segment could be held back for a score';
  const verdict = comparison?.worse
    ? `. Model ${comparison.version} ${deep?.hours ? 'is about as good or better' : 'did better'}, and was kept`
    : '';
  const notes = (adapted?.voices ?? []).map(
    ({ seconds, cer, earlierCer }) =>
      `an adapter for a new voice, from ${duration(seconds)}: CER ${cer.toFixed(1)}% on it, and ${earlierCer.toFixed(1)}% without`,
  );
  if (deep?.hours && comparison) {
    notes.push(
      `deep learning, up to layer ${deep.layers}: CER ${comparison.cer.toFixed(1)}%, and ${comparison.earlierCer.toFixed(1)}% before it`,
    );
  } else if (deep) notes.push('it keeps the earlier deep learning');
  if (leftOut)
    notes.push(`${leftOut} segments were left out for not matching their text. See them with "voicekeep data-check"`);
  if (gaps) {
    const use = gaps.used.length ? 'helped to tell the languages apart' : 'did not help, and was not used';
    notes.push(`${duration(gaps.seconds)} of contact language between the segments, labelled by machine, ${use}`);
  }
  return [`Model ${version}, learned from ${from}: ${result}${verdict}`, ...notes].join('\n  ');
}
