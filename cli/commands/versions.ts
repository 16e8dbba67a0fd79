import type { Command } from 'commander';
import { describeModel } from '../describe-model.ts';
import { enterPlace, type Who, withCircle } from '../enter.ts';
import { say } from '../terminal.ts';
import { wholeNumber } from '../whole-number.ts';

export function register(program: Command): void {
  withCircle(program.command('versions'), "this circle's")
    .description('list the models that a project has learned, or go back to one')
    .argument('<project>')
    .option('--use <number>', 'make this model the one in use', wholeNumber)
    .action(async (folder: string, { use, ...who }: Who & { use?: number }) => {
      const { listModels, requireModel, useVersion } = await import('../../core/learning/models.ts');
      using entered = await enterPlace(folder, who, use === undefined ? 'listener' : 'worker');
      const { project } = entered;
      if (use !== undefined) useVersion(project, use);
      const current = requireModel(project);
      for (const model of listModels(current.vault)) {
        say(`${model.created.slice(0, 10)}  ${describeModel(model)}${model.id === current.id ? ' (in use)' : ''}`);
      }
    });
}
