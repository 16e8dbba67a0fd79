import type { Command } from 'commander';
import { say } from '../terminal.ts';

interface Options {
  language: string;
  code?: string;
  contact?: string[];
  base?: string;
  layer?: number;
  contactModel?: string;
}

export function register(program: Command): void {
  program
    .command('init')
    .description('make a project for one language')
    .argument('<project>', 'the folder to keep it in')
    .requiredOption('--language <name>', "the language's name")
    .option('--code <tag>', 'its BCP 47 tag; taken from imported ELAN files if not given')
    .option(
      '--contact <tag>',
      'a contact language, such as fr; may be repeated',
      (tags: string, earlier: string[] = []) => [...earlier, ...tags.split(',')],
    )
    .option('--base <model>', 'the model to learn on: its name, or a folder that holds it')
    .option('--layer <number>', 'the layer of that model to cut after', Number)
    .option('--contact-model <model>', 'the Whisper that drafts contact languages in the app')
    .action(async (folder: string, options: Options) => {
      const { createProject } = await import('../../core/project/project.ts');
      createProject(folder, options);
      say(`Made a project for ${options.language} in ${folder}`);
    });
}
