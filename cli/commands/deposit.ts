import { type Command, Option } from 'commander';
import { type Purpose, purposes } from '../../core/guardianship/uses.ts';
import { enter, type Who, withCircle } from '../enter.ts';
import { reportSaved } from '../report-saved.ts';
import { spellingNamed } from '../spelling-name.ts';
import { watch } from '../terminal.ts';

interface Options extends Who {
  out: string;
  to?: string;
  recording?: string[];
}

async function open(folder: string, options: Options, purpose: Purpose) {
  const { roleToExport } = await import('../../core/guardianship/gate.ts');
  using held = new DisposableStack();
  const { access } = held.use(await enter(folder, options, { role: roleToExport({ purpose }) }));
  const only = options.recording?.map((wanted) => access.recording(wanted, [access.place(options.circle)]).id);
  return Object.assign(held.move(), { access, request: { only, purpose, folder: options.out } });
}

export function register(program: Command): void {
  const command = (name: string) =>
    withCircle(program.command(name), "this circle's, in place of the open vault's")
      .argument('<project>')
      .requiredOption('--out <folder>', 'where to make its folder')
      .option('--to <name>', 'whom it is for')
      .option('--recording <titles...>', 'only these, by title or id');
  command('deposit')
    .description('prepare a deposit for an archive: originals, ELAN files, checksums and RO-Crate metadata')
    .requiredOption('--collection <id>', 'the id that the archive has given, such as AB1')
    .action(async (folder: string, options: Options & { collection: string }) => {
      using own = await open(folder, options, 'archive');
      await reportSaved(
        folder,
        await (await import('../../core/deposit/archive.ts')).deposit(
          own.access,
          { ...options, ...own.request },
          watch,
        ),
      );
    });
  command('dataset')
    .description("write the checked speech as a training set, in Hugging Face's audio-folder form")
    .addOption(new Option('--for <purpose>', 'why').choices(purposes).default('working'))
    .option('--spelling <name>', 'in this spelling', spellingNamed)
    .action(async (folder: string, options: Options & { for: Purpose }) => {
      using own = await open(folder, options, options.for);
      await reportSaved(
        folder,
        await (await import('../../core/deposit/dataset.ts')).exportDataset(
          own.access,
          { ...options, ...own.request },
          watch,
        ),
      );
    });
}
