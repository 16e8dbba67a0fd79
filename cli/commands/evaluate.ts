import { type Command, InvalidArgumentError } from 'commander';
import type { Evaluation } from '../../core/evaluation/evaluate.ts';
import { describeScore } from '../describe-model.ts';
import { enterPlace, type Who, withCircle } from '../enter.ts';
import { spellingNamed } from '../spelling-name.ts';
import { fail, print, say, watch } from '../terminal.ts';
import { type TierOptions, tierOverride, withTierOptions } from '../tier-options.ts';

interface Options extends Who, TierOptions {
  json?: boolean;
  full?: boolean;
  report?: string;
  spelling?: string;
  splits?: number;
  speakers?: boolean;
  units?: boolean;
}

function splitCount(text: string): number {
  if (!/^([2-9]|10)$/.test(text)) throw new InvalidArgumentError('It must be from 2 to 10.');
  return Number(text);
}

function describe(result: Evaluation): void {
  say(`Model ${result.model}: ${describeScore(result)} (${result.segments} segments, ${result.words} words)`);
  if (result.languages.length > 1) {
    for (const own of result.languages) say(`  in ${own.language}: ${describeScore(own)} (${own.segments} segments)`);
    say(`  the language is right for ${result.languageAccuracy.toFixed(1)}% of the speech`);
  }
  for (const own of result.speakers) {
    say(`  ${own.speaker ?? 'no speaker named'}: ${describeScore(own)} (${own.segments} segments)`);
  }
}

async function describeFully(result: Evaluation): Promise<void> {
  const { chartsOf } = await import('../../core/evaluation/charts.ts');
  const { sayIn } = await import('../../core/text/phrases.ts');
  for (const { title, note, bars } of chartsOf(result, sayIn('en'), 'en')) {
    say(note ? `${title}. ${note}` : title);
    for (const { label, size, value, detail } of bars)
      say(
        `  ${'█'.repeat(Math.round(20 * size)).padEnd(20)} ${value.padStart(6)}  ${label}${detail && ` (${detail})`}`,
      );
  }
}

export function register(program: Command): void {
  withCircle(withTierOptions(program.command('evaluate')), "this circle's model")
    .description("measure the model's character and word error rates")
    .argument('<project>')
    .argument('[folder]', 'ELAN files with their audio; the segments held back from learning if not given')
    .option('--json', 'write the result as JSON')
    .option('--full', 'also tones, vowels, consonants, confusions, genres and places')
    .option('--report <folder>', 'write all of that there, as a page with charts')
    .option('--spelling <name>', 'score in this spelling', spellingNamed)
    .option(
      '--splits <number>',
      'first learn afresh this many times, each without another tenth of the speech',
      splitCount,
    )
    .option('--speakers', 'first learn afresh without each speaker')
    .option('--units', 'first learn afresh with each kind of unit')
    .action(async (folder: string, path: string | undefined, options: Options) => {
      const { evaluate } = await import('../../core/evaluation/evaluate.ts');
      const trials = (['splits', 'speakers', 'units'] as const).filter((kind) => options[kind]);
      using entered = await enterPlace(folder, options, trials.length || options.report ? 'worker' : 'listener');
      const { access, project } = entered;
      for (const kind of trials) {
        await (await import('../../core/evaluation/trials.ts')).runTrials(project, kind, {
          ...watch,
          splits: options.splits,
        });
      }
      const result = await evaluate(project, path, {
        ...tierOverride(options),
        ...watch,
        spelling: options.spelling,
        onFailure: fail,
      });
      if (options.report) {
        const { saveReport } = await import('../../core/evaluation/report.ts');
        watch.onNotice?.(
          `The report is in ${saveReport(access, result, { circle: options.circle, folder: options.report, locale: 'en' })}`,
        );
      }
      if (options.json) print(`${JSON.stringify(result, null, 2)}\n`);
      else if (options.full || trials.length) await describeFully(result);
      else describe(result);
    });
}
