import type { Command } from 'commander';
import { explain } from '../../core/problem.ts';
import { describeModel } from '../describe-model.ts';
import { enterPlace, type Who, withCircle } from '../enter.ts';
import { fail, say, watch } from '../terminal.ts';
import { wholeNumber } from '../whole-number.ts';

export function register(program: Command): void {
  withCircle(program.command('learn'), 'learn from this circle too, and keep the model there')
    .description("learn the project's language from its checked text")
    .argument('<project>')
    .option('--fresh', 'start again, rather than going on from the current model')
    .option('--seed <number>', 'the same seed and text give the same model', wholeNumber)
    .action(async (folder: string, options: Who & { fresh?: boolean; seed?: number }) => {
      const { learn } = await import('../../core/learning/learn.ts');
      using entered = await enterPlace(folder, options, 'worker');
      const { project } = entered;
      try {
        const { model, isNew } = await learn(project, { ...options, ...watch });
        if (!isNew) say('There is nothing new to learn.');
        say(describeModel(model));
      } catch (error) {
        fail(explain(error, (error as NodeJS.ErrnoException).path ?? folder));
      }
    });
}
