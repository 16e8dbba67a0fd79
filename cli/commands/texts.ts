import type { Command } from 'commander';
import { explain } from '../../core/problem.ts';
import { enterPlace, type Who, withCircle } from '../enter.ts';
import { readAttachment } from '../read-attachment.ts';
import { fail, say } from '../terminal.ts';

interface Options extends Who {
  column?: string;
  word?: string[];
  forget?: string[];
  remove?: string;
}

export function register(program: Command): void {
  withCircle(program.command('texts'), 'keep them in this circle')
    .description('add written texts and word lists, which improve drafts with no learning; or list them')
    .argument('<project>')
    .argument('[file...]', '.txt, .csv, .tsv or .lift')
    .option('--column <heading>', "a table's column with the words, by heading or number")
    .option('--word <word...>', 'add single words')
    .option('--forget <word...>', 'take out words that were added singly')
    .option('--remove <name>', 'take out a text')
    .action(async (folder: string, paths: string[], options: Options) => {
      const { column, word = [], forget = [], remove } = options;
      const texts = await import('../../core/texts/texts.ts');
      const { readWriting } = await import('../../core/texts/read.ts');
      const { spokenForm } = await import('../../native-models/units.ts');
      const changes = paths.length + word.length + forget.length > 0 || remove !== undefined;
      using entered = await enterPlace(folder, options, changes ? 'worker' : 'listener');
      const { project } = entered;
      const { vault } = project;
      if (remove !== undefined) texts.removeText(vault, remove);
      for (const path of paths) {
        try {
          texts.addText(
            vault,
            path,
            readWriting(project, path, await readAttachment(path, texts.mostTextBytes), column),
          );
        } catch (error) {
          fail(explain(error, path));
        }
      }
      if (word.length || forget.length) {
        const kept = texts.typedWords(vault).filter((own) => !forget.map(spokenForm).includes(own));
        texts.setTypedWords(vault, [...kept, ...word].join(' '));
      }
      const [all, typed] = [texts.listTexts(vault), texts.typedWords(vault)];
      for (const { name, words } of all) say(`${name}: ${words} words`);
      if (typed.length) say(`Single words: ${typed.join(' ')}`);
      else if (!all.length && !changes) say('There are no texts yet.');
    });
}
