import { type Command, Option } from 'commander';
import { type Format, formats } from '../../core/formats/format-names.ts';
import { fail, say, watch } from '../terminal.ts';

export function register(program: Command): void {
  program
    .command('export')
    .description('write a transcript of every recording; ELAN files get their audio beside them')
    .argument('<project>')
    .addOption(new Option('--format <format>', 'what to write').choices(formats).makeOptionMandatory())
    .requiredOption('--out <folder>', 'where to write it')
    .option('--overwrite', 'replace json, srt and txt files that hold something else')
    .action(async (folder: string, options: { format: Format; out: string; overwrite?: boolean }) => {
      const { openProject } = await import('../../core/project/project.ts');
      const { exportProject } = await import('../../core/project/export.ts');
      using project = openProject(folder);
      let count = 0;
      for (const { path, failure } of exportProject(project, { ...options, folder: options.out })) {
        if (failure) fail(failure);
        else say(path);
        count++;
      }
      if (!count) watch.onNotice?.(`${folder}: there are no recordings to export`);
    });
}
