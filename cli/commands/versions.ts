import type { Command } from 'commander';
import { describeModel } from '../describe-model.ts';
import { enterPlace, type Who, withCircle } from '../enter.ts';
import { readAttachment } from '../read-attachment.ts';
import { say } from '../terminal.ts';
import { wholeNumber } from '../whole-number.ts';

export function register(program: Command): void {
  withCircle(program.command('versions'), "this circle's")
    .description('list the models that a project has learned, or go back to one')
    .argument('<project>')
    .option('--use <number>', 'make this model the one in use', wholeNumber)
    .option('--add <file>', "take in another project's model, to use or to start learning from")
    .action(async (folder: string, { use, add, ...who }: Who & { use?: number; add?: string }) => {
      const { listModels, requireModel, useVersion } = await import('../../core/learning/models.ts');
      using entered = await enterPlace(folder, who, (use ?? add) === undefined ? 'listener' : 'worker');
      const { project } = entered;
      if (add !== undefined) {
        const { mostModelBytes, receiveModel } = await import('../../core/learning/hand-over.ts');
        receiveModel(project, add, await readAttachment(add, mostModelBytes)).received!.terms.forEach(say);
      }
      if (use !== undefined) useVersion(project, use);
      const current = requireModel(project);
      for (const model of listModels(current.vault)) {
        say(`${model.created.slice(0, 10)}  ${describeModel(model)}${model.id === current.id ? ' (in use)' : ''}`);
      }
    });
}
