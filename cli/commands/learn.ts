import { type Command, InvalidArgumentError, Option } from 'commander';
import { explain } from '../../core/problem.ts';
import { describeModel } from '../describe-model.ts';
import { enterPlace, type Who, withCircle } from '../enter.ts';
import { fail, say, watch } from '../terminal.ts';
import { wholeNumber } from '../whole-number.ts';

function hours(text: string): number {
  const value = Number(text.replace(',', '.'));
  if (!(value > 0 && value <= 168)) throw new InvalidArgumentError('It must be above 0, and at most 168.');
  return value;
}

export function register(program: Command): void {
  withCircle(program.command('learn'), 'learn from this circle too, and keep the model there')
    .description("learn the project's language from its checked text")
    .argument('<project>')
    .option('--fresh', 'start again, rather than going on from the current model')
    .option('--seed <number>', 'the same seed and text give the same model', wholeNumber)
    .option('--deep', "also adapt the base's upper layers, which takes hours and needs 30 minutes of checked speech")
    .addOption(
      new Option('--hours <number>', 'the time that deep learning may take (default: 8)')
        .argParser(hours)
        .implies({ deep: true }),
    )
    .action(
      async (folder: string, options: Who & { fresh?: boolean; seed?: number; deep?: boolean; hours?: number }) => {
        const learn = options.deep
          ? (await import('../../core/learning/deep.ts')).learnDeeply
          : (await import('../../core/learning/learn.ts')).learn;
        using entered = await enterPlace(folder, options, 'worker');
        const { project } = entered;
        try {
          const { model, isNew } = await learn(project, { ...options, ...watch });
          if (!isNew) say('There is nothing new to learn.');
          say(describeModel(model));
        } catch (error) {
          fail(explain(error, (error as NodeJS.ErrnoException).path ?? folder));
        }
      },
    );
}
