/** An evaluation as bar charts, for the screen, the file and the terminal alike. */

import { genreName } from '../library/genres.ts';
import type { Say } from '../text/phrases.ts';
import type { Evaluation } from './evaluate.ts';
import type { Score } from './score.ts';

export interface BarChart {
  title: string;
  note?: string;
  /** `size` is from 0 to 1. */
  bars: { label: string; size: number; value: string; detail: string }[];
}

export function chartsOf(result: Evaluation, say: Say, locale: string): BarChart[] {
  const format = new Intl.NumberFormat(locale, { style: 'percent', minimumFractionDigits: 1 });
  const percent = (rate: number) => format.format(rate / 100);
  const bar = (label: string, error: number, detail: string) => ({ label, size: error, value: percent(error), detail });
  const among = (label: string, error: number, count: number) =>
    bar(label, error, say('report.among', { number: count }));
  const scored = (label: string, { cer, wer, segments }: Score) =>
    bar(label, cer, say('report.detail', { share: percent(wer), number: segments }));
  const named = (speaker: string | null) => speaker ?? say('editor.noSpeaker');
  const { spread, languages } = result;
  const charts: BarChart[] = [
    {
      title: say('report.overall'),
      note: say('report.overallText', { number: result.segments, version: result.model }),
      bars: [
        among(say('report.letters'), result.cer, result.characters),
        among(say('report.words'), result.wer, result.words),
        ...(['consonants', 'vowels', 'tones'] as const).flatMap((kind) =>
          result[kind].count ? among(say(`spelling.${kind}`), result[kind].error, result[kind].count) : [],
        ),
      ],
    },
    { title: say('report.byTone'), bars: result.byTone.map(({ tone, error, count }) => among(tone, error, count)) },
    {
      title: say('report.confusions'),
      note: say('report.confusionsText'),
      bars: result.confusions.map(({ said, written, count }) => ({
        label: `${said || '∅'} → ${written || '∅'}`,
        size: count,
        value: `${count}`,
        detail: '',
      })),
    },
    {
      title: say('report.memory'),
      note: say('report.memoryText'),
      bars: [scored(say('report.with'), result), scored(say('report.without'), result.withoutNgram)],
    },
    { title: say('report.speakers'), bars: result.speakers.map((own) => scored(named(own.speaker), own)) },
    { title: say('report.genres'), bars: result.genres.map((own) => scored(genreName(own.genre, say), own)) },
    { title: say('report.places'), bars: result.places.map((own) => scored(own.place, own)) },
    {
      title: say('report.languages'),
      bars: languages.length > 1 ? languages.map((own) => scored(own.language, own)) : [],
    },
    {
      title: say('trial.speakers'),
      note: say('trial.speakersText'),
      bars: result.heldOutSpeakers.map((own) => scored(named(own.speaker), own)),
    },
    {
      title: say('trial.splits'),
      note: spread
        ? say('report.spread', { mean: percent(spread.mean), spread: percent(spread.deviation) })
        : undefined,
      bars: result.splits.map((own, i) => scored(say('report.split', { number: i + 1 }), own)),
    },
    {
      title: say('trial.units'),
      note: say('trial.unitsText'),
      bars: result.units.map((own) => scored(say(`units.${own.scheme}`), own)),
    },
  ];
  return charts.flatMap(({ bars, ...chart }) => {
    const largest = Math.max(1e-9, ...bars.map(({ size }) => size));
    return bars.length ? { ...chart, bars: bars.map((own) => ({ ...own, size: own.size / largest })) } : [];
  });
}
