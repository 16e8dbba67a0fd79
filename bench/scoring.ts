import { type Pair, score } from '../core/evaluation/score.ts';
import { overlap, type Span } from '../core/formats/spans.ts';
import type { Transcript } from '../core/transcript.ts';
import { beside, references, voicekeep } from './command.ts';

/** The corpora's scoring form, which unlike the product's drops apostrophes and hyphens too. */
export const scoringForm = (text: string) =>
  text
    .normalize('NFC')
    .toLowerCase()
    .replace(/[\p{P}\p{S}\s]+/gu, ' ')
    .trim();

export function rates(pairs: Pair[]): string {
  const { cer, wer } = score(pairs, scoringForm);
  return `${cer.toFixed(2)} / ${wer.toFixed(1)}`;
}

export const percent = (part: number, whole: number) => `${((100 * part) / whole).toFixed(1)}%`;

/** The seconds that two sets of spans share. */
export const covered = (some: Span[], others: Span[]) =>
  some.flatMap((one) => others.map((other) => Math.max(0, overlap(one, other)))).reduce((a, b) => a + b, 0);

export function drafts(json: string): string[] {
  return (JSON.parse(json) as Transcript).segments.map(({ text }) => text);
}

export const wholePair = (audio: string, draft: string): Pair => ({ reference: references(audio).join(' '), draft });

export function withGivenSegments(project: string, files: string[]): string {
  return rates(
    files.flatMap((audio) => {
      const texts = drafts(
        voicekeep('transcribe', audio, '--project', project, '--segments', beside(audio, 'eaf')).stdout,
      );
      return references(audio).map((reference, i) => ({ reference, draft: texts[i]! }));
    }),
  );
}

export function fromWholeRecordings(project: string, files: string[]): string {
  return rates(
    files.map((audio) =>
      wholePair(audio, drafts(voicekeep('transcribe', audio, '--project', project).stdout).join(' ')),
    ),
  );
}
