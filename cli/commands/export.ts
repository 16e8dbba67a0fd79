import { type Command, Option } from 'commander';
import { type Format, formats } from '../../core/formats/format-names.ts';
import { type Purpose, purposes } from '../../core/guardianship/uses.ts';
import { Problem } from '../../core/problem.ts';
import { enter, type Who, withCircle } from '../enter.ts';
import { spellingNamed } from '../spelling-name.ts';
import { fail, say, watch } from '../terminal.ts';

interface Options extends Who {
  format?: Format;
  model?: boolean;
  out: string;
  overwrite?: boolean;
  for: Purpose;
  to?: string;
  recording?: string[];
  spelling?: string;
}

async function run(folder: string, options: Options): Promise<void> {
  if (!options.format && !options.model) throw new Problem('give --format, or --model');
  const { exportProject } = await import('../../core/project/export.ts');
  const { describeLeftOut, roleToExport } = await import('../../core/guardianship/gate.ts');
  using entered = await enter(folder, options, { role: roleToExport({ purpose: options.for }) });
  const { access } = entered;
  const only = options.recording?.map((wanted) => access.recording(wanted, [access.place(options.circle)]).id);
  const request = { ...options, format: options.format ?? 'json', folder: options.out, purpose: options.for, only };
  let [written, leftOut] = [0, 0];
  for await (const result of exportProject(access, request)) {
    if ('terms' in result) watch.onNotice?.(`The terms and credits are in ${result.terms}. Keep it with the copies.`);
    else if ('leftOut' in result) {
      watch.onNotice?.(describeLeftOut(result.leftOut));
      leftOut++;
    } else {
      (result.failure ? fail : say)(result.failure ?? result.path);
      written++;
      if (result.notice) watch.onNotice?.(result.notice);
    }
  }
  if (access.lockedCircles) watch.onNotice?.('Nothing in a locked circle is included.');
  if (!written && leftOut) fail(`${folder}: nothing may leave for this purpose`);
  else if (!written) watch.onNotice?.(`${folder}: there are no recordings to export`);
}

export function register(program: Command): void {
  withCircle(program.command('export'), "this circle's, in place of the open vault's")
    .description('write a transcript of every recording that may leave; ELAN files get their audio beside them')
    .argument('<project>')
    .addOption(new Option('--format <format>', 'what to write').choices(formats))
    .addOption(new Option('--model', 'write the model in use').conflicts(['format', 'recording']))
    .requiredOption('--out <folder>', 'where to write it')
    .addOption(
      new Option('--for <purpose>', "why; all but the team's working copies need consent")
        .choices(purposes)
        .default('working'),
    )
    .option('--to <name>', 'whom it is for')
    .option('--recording <titles...>', 'only these, by title or id')
    .option('--spelling <name>', "in this spelling, if not each recording's own", spellingNamed)
    .option('--overwrite', 'replace files that hold something else, unless they are ELAN files')
    .action(run);
}
