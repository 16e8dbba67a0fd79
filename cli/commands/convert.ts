import { join, parse } from 'node:path';
import { type Command, Option } from 'commander';
import { type Format, formats } from '../../core/formats/format-names.ts';
import { say, watch } from '../terminal.ts';
import { type TierOptions, tierOverride, withTierOptions } from '../tier-options.ts';

export function register(program: Command): void {
  withTierOptions(program.command('convert'))
    .description('write a transcript in another format')
    .argument('<file>', 'ELAN, TextGrid, Transcriber, flextext, SRT, WebVTT, CSV, TSV or text')
    .addOption(new Option('--format <format>', 'what to write').choices(formats).makeOptionMandatory())
    .option('--out <folder>', 'where to write it; standard output if not given')
    .option('--overwrite', 'replace a file that holds something else, unless it is an ELAN file')
    .action(async (file: string, options: TierOptions & { format: Format; out?: string; overwrite?: boolean }) => {
      const { readAnnotations } = await import('../../core/import/read-annotations.ts');
      const { describeChoice } = await import('../../core/formats/elan/read.ts');
      const { transcriptFile } = await import('../../core/formats/write.ts');
      const { saveOutput } = await import('../../core/formats/save-output.ts');
      const annotations = readAnnotations(file, tierOverride(options));
      for (const line of describeChoice(annotations.choice)) watch.onNotice?.(line);
      const audioPath = annotations.mediaPath ?? annotations.missingMedia;
      const text = await transcriptFile(annotations, options.format, {
        audioPath,
        outputFolder: options.out,
        title: parse(file).name,
      });
      if (options.out === undefined) return void process.stdout.write(text);
      const path = join(options.out, `${parse(file).name}.${options.format}`);
      saveOutput(path, text, options);
      say(path);
    });
}
