import type { Command } from 'commander';
import { describeModel } from '../describe-model.ts';
import { say } from '../terminal.ts';
import { wholeNumber } from '../whole-number.ts';

export function register(program: Command): void {
  program
    .command('versions')
    .description('list the models that a project has learned, or go back to one')
    .argument('<project>')
    .option('--use <number>', 'make this model the one in use', wholeNumber)
    .action(async (folder: string, { use }: { use?: number }) => {
      const { openProject } = await import('../../core/project/project.ts');
      const { listModels, requireModel, useVersion } = await import('../../core/learning/models.ts');
      using project = openProject(folder);
      if (use !== undefined) useVersion(project, use);
      const current = requireModel(project);
      for (const model of listModels(project.vault)) {
        say(`${model.created.slice(0, 10)}  ${describeModel(model)}${model.id === current.id ? ' (in use)' : ''}`);
      }
    });
}
