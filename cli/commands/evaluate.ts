import type { Command } from 'commander';
import { describeScore } from '../describe-model.ts';
import { enterPlace, type Who, withCircle } from '../enter.ts';
import { fail, print, say, watch } from '../terminal.ts';
import { type TierOptions, tierOverride, withTierOptions } from '../tier-options.ts';

export function register(program: Command): void {
  withCircle(withTierOptions(program.command('evaluate')), "this circle's model")
    .description("measure the model's character and word error rates")
    .argument('<project>')
    .argument('[folder]', 'ELAN files with their audio; the segments held back from learning if not given')
    .option('--json', 'write the result as JSON')
    .action(async (folder: string, path: string | undefined, options: Who & TierOptions & { json?: boolean }) => {
      const { evaluate } = await import('../../core/evaluation/evaluate.ts');
      using entered = await enterPlace(folder, options);
      const { project } = entered;
      const result = await evaluate(project, path, { ...tierOverride(options), ...watch, onFailure: fail });
      if (options.json) return print(`${JSON.stringify(result, null, 2)}\n`);
      say(`Model ${result.model}: ${describeScore(result)} (${result.segments} segments, ${result.words} words)`);
      if (result.languages.length > 1) {
        for (const own of result.languages)
          say(`  in ${own.language}: ${describeScore(own)} (${own.segments} segments)`);
        say(`  the language is right for ${result.languageAccuracy.toFixed(1)}% of the speech`);
      }
      for (const own of result.speakers) {
        say(`  ${own.speaker ?? 'no speaker named'}: ${describeScore(own)} (${own.segments} segments)`);
      }
    });
}
