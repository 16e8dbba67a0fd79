import type { Command } from 'commander';
import { enter, type Who, withPerson } from '../enter.ts';
import { fail, say, watch } from '../terminal.ts';

async function check(folder: string, who: Who) {
  const { checkBackup, checkProject } = await import('../../core/backup/check.ts');
  const { isBackup } = await import('../../core/backup/manifest.ts');
  if (isBackup(folder)) return checkBackup(folder, watch);
  using entered = await enter(folder, who, { signIn: 'gladly' });
  return checkProject(entered.access, watch);
}

export function register(program: Command): void {
  withPerson(program.command('backup <project> <folder>'))
    .description('back a project up to a folder or a stick; circles stay encrypted')
    .option('--thorough', 'read back every earlier copy, and replace any that is damaged')
    .action(async (folder: string, to: string, options: Who & { thorough?: boolean }) => {
      const { backUp } = await import('../../core/backup/backup.ts');
      using entered = await enter(folder, options, { signIn: 'gladly' });
      const { backup, files, copiedBytes, failures } = await backUp(entered.access, to, { ...options, ...watch });
      for (const line of failures) fail(line);
      say(`${backup}: ${files} files, ${(copiedBytes / 1e6).toFixed(1)} MB copied and read back`);
    });

  withPerson(program.command('restore <backup> <project>'))
    .description('make a project from a backup, or mend the damaged and missing files of one that exists')
    .action(async (backup: string, folder: string, who: Who) => {
      const { mend, restore } = await import('../../core/backup/restore.ts');
      const { isProject } = await import('../../core/project/folder.ts');
      if (isProject(folder)) {
        using entered = await enter(folder, who);
        const { mended, failures } = mend(entered.access, backup, watch);
        for (const line of failures) fail(line);
        return say(`Files mended: ${mended}`);
      }
      const { made, leftOut, failures } = await restore(backup, () => folder, watch);
      for (const line of failures) fail(line);
      say(`${folder}: restored as it was at ${made}`);
      if (leftOut) say(`Recordings left out, because they have been restricted since: ${leftOut}. Use a newer backup.`);
    });

  withPerson(program.command('check <folder>'))
    .description('find damaged and missing files in a project or a backup')
    .action(async (folder: string, who: Who) => {
      const { files, failures, lockedCircles } = await check(folder, who);
      for (const line of failures) fail(line);
      say(`Files checked: ${files}. Faults: ${failures.length}.`);
      if (lockedCircles) say(`Locked circles, whose files were checked but not their databases: ${lockedCircles}`);
    });
}
