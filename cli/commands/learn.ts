import type { Command } from 'commander';
import { explain } from '../../core/problem.ts';
import { describeModel } from '../describe-model.ts';
import { fail, say, watch } from '../terminal.ts';
import { wholeNumber } from '../whole-number.ts';

export function register(program: Command): void {
  program
    .command('learn')
    .description("learn the project's language from its checked text")
    .argument('<project>')
    .option('--fresh', 'start again, rather than going on from the current model')
    .option('--seed <number>', 'the same seed and text give the same model', wholeNumber)
    .action(async (folder: string, options: { fresh?: boolean; seed?: number }) => {
      const { openProject } = await import('../../core/project/project.ts');
      const { learn } = await import('../../core/learning/learn.ts');
      using project = openProject(folder);
      try {
        const { model, isNew } = await learn(project, { ...options, ...watch });
        if (!isNew) say('There is nothing new to learn.');
        say(describeModel(model));
      } catch (error) {
        fail(explain(error, (error as NodeJS.ErrnoException).path ?? folder));
      }
    });
}
