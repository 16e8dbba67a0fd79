import type { Command } from 'commander';
import { type Audience, withAudience } from '../audience.ts';
import { enterPlace, type Who, withCircle } from '../enter.ts';
import { reportSaved } from '../report-saved.ts';
import { say, watch } from '../terminal.ts';

interface Options extends Who, Audience {
  out?: string;
  word?: string;
  meaning?: string;
  in?: string;
}

export function register(program: Command): void {
  withAudience(withCircle(program.command('dictionary'), "this circle's"))
    .description('list the words of the checked transcripts, give one a meaning, or save them with their sounds')
    .argument('<project>')
    .option('--out <folder>', 'save it there, as a page, CSV and LIFT')
    .option('--word <word>', 'with --meaning')
    .option('--meaning <text>', 'what that word means; "" takes it away')
    .option('--in <code>', "the meaning's language; the first contact language if not given")
    .action(async (folder: string, options: Options) => {
      const { word, meaning: text, out } = options;
      if ((word === undefined) !== (text === undefined)) program.error('error: --word and --meaning go together');
      using entered = await enterPlace(folder, options, out || word ? 'worker' : 'listener');
      const { access, project } = entered;
      if (word !== undefined) {
        const language = (await import('../../core/formats/language.ts')).requireTag(
          options.in ?? project.settings.contact[0] ?? 'en',
        );
        (await import('../../core/dictionary/meanings.ts')).setMeaning(
          project,
          word,
          { language, text: text! },
          access.name,
        );
      }
      if (out)
        await reportSaved(
          folder,
          await (await import('../../core/dictionary/export.ts')).exportDictionary(
            access,
            { ...options, folder: out },
            watch,
          ),
        );
      for (const own of out || word ? [] : (await import('../../core/dictionary/look-up.ts')).listWords(project)) {
        say([own.word, own.count, ...own.meanings.map((one) => one.text)].join('\t'));
      }
    });
}
