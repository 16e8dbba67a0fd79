/** From a recording and its untimed text to segments, with a report of what differed. */
import type { Watch } from '../../native-models/progress.ts';
import type { Frames } from '../../native-models/reading/frames.ts';
import { doubtfulBelow } from '../../native-models/recognised.ts';
import { canonicalTag } from '../formats/language.ts';
import { overlap } from '../formats/spans.ts';
import { clock } from '../formats/subtitles.ts';
import { requireModel, spellingOfModel } from '../learning/models.ts';
import { languageTag, type Project } from '../project/project.ts';
import { requireConversion } from '../spelling/spellings.ts';
import { learnedForms, spellingOf } from '../spelling/stored.ts';
import { linesIn } from '../text/lines.ts';
import type { Segment } from '../transcript.ts';
import type { OpenModel } from '../transcription/open-model.ts';
import { alignLines } from './align.ts';
import { doubtsIn } from './doubts.ts';
import type { Pronunciations } from './script.ts';

export interface ReadingOptions extends Watch {
  text: string;
  pronunciations?: Pronunciations;
  /** The text's. */
  spelling?: string;
}

/** One that differs from its speech, or whose pronunciation was chosen, is a draft. */
export type ReadSegment = Segment & { comment: string };

export function readingOf(
  project: Project,
  frames: Frames,
  { units, recogniser }: OpenModel,
  { text, pronunciations, spelling: given = '' }: ReadingOptions,
) {
  const [spelling, learned] = [spellingOf(project), spellingOfModel(requireModel(project)).name];
  const written = pronunciations ? learned : given;
  requireConversion(spelling, written, learned);
  const { lines, added } = alignLines(linesIn(text), frames, units, {
    form: learnedForms(spelling, learned)(written)!,
    pronunciations,
    ngram: recogniser.ngram,
  });
  const [doubts, language] = [doubtsIn(lines.flatMap(({ words }) => words)), canonicalTag(languageTag(project))];
  const findings: string[] = [];
  const at = (seconds: number) => clock(seconds).slice(0, -2);
  let next = 0;
  const segments = lines.flatMap(({ number, text: line, span, words, skipped }): ReadSegment | [] => {
    if (!span) {
      findings.push(`Line ${number} was not heard: ${line.slice(0, 80)}`);
      return [];
    }
    while (added[next] && added[next]!.end <= span.start) next++;
    const listed = (what: string, some: string[]) => (some.length ? `${what}: ${some.join(' ')}` : []);
    const faults = [
      listed('Not heard', skipped),
      listed(
        'Read otherwise',
        words.flatMap((word) => (word.isMisread ? word.written : [])),
      ),
      added[next] && overlap(added[next]!, span) > 0 ? 'More was said' : [],
      listed(
        'Doubtful',
        words.flatMap((word) => doubts.get(word) ?? []),
      ),
    ].flat();
    if (faults.length) findings.push(`Line ${number}, at ${at(span.start)}. ${faults.join('. ')}`);
    return {
      ...span,
      speaker: null,
      language,
      text: pronunciations ? words.map(({ variants }) => variants[0]).join(' ') : line,
      translations: pronunciations && [{ language, text: line }],
      words: words.flatMap((word) => {
        const { start, end, written, variants, chances } = word;
        const confidence = Math.min(chances[0]!, word.isMisread || doubts.has(word) ? doubtfulBelow - 0.1 : 1);
        const parts = pronunciations ? variants[0]!.split(' ') : [written];
        const time = (i: number) => start + ((end - start) * i) / parts.length;
        const alternatives = variants.length > 1 && parts.length === 1 ? variants.slice(1) : undefined;
        return parts.map((part, i) => ({
          start: time(i),
          end: time(i + 1),
          text: part,
          language,
          confidence,
          alternatives,
        }));
      }),
      draft: faults.length > 0 || !!pronunciations,
      comment: faults.join('. '),
    };
  });
  for (const { start, end } of added)
    findings.push(`From ${at(start)} to ${at(end)}, something was said that is not in the text`);
  return { segments, findings, lines: lines.length, spelling: written };
}

export type Reading = ReturnType<typeof readingOf>;
