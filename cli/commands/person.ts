import { type Command, Option } from 'commander';
import { type Role, roles } from '../../core/circles/roles.ts';
import { secret } from '../ask.ts';
import { enter, type Who, withPerson } from '../enter.ts';
import { say } from '../terminal.ts';

export function register(program: Command): void {
  const person = program.command('person').description('who can sign in, and their roles in the open vault');

  person
    .command('list <project>')
    .description('show everyone, with their roles')
    .action(async (folder: string) => {
      const { readPeople } = await import('../../core/circles/people.ts');
      using _ = await enter(folder, {});
      for (const { name, role } of readPeople(folder)) say(`${name} (${role})`);
    });

  withPerson(person.command('add <project> <name>'))
    .description('add someone, or change their role; the first is a keeper')
    .addOption(new Option('--role <role>', 'what they may do in the open vault').choices(roles).default('worker'))
    .action(async (folder: string, name: string, options: Who & { role: Role }) => {
      const { findPerson } = await import('../../core/circles/people.ts');
      const { putPerson } = await import('../../core/circles/put-person.ts');
      using entered = await enter(folder, options, { role: 'keeper' });
      const passphrase = findPerson(folder, name)
        ? undefined
        : await secret('VOICEKEEP_NEW_PASSPHRASE', `The passphrase of ${name}:`, { isNew: true });
      await putPerson(entered.access, { name, role: options.role, passphrase });
      say(`${name} is a ${findPerson(folder, name)!.role}.`);
    });

  withPerson(person.command('passphrase <project>'))
    .description('change your passphrase')
    .action(async (folder: string, who: Who) => {
      const { changePassphrase } = await import('../../core/circles/people.ts');
      using _ = await enter(folder, {});
      const old = await secret('VOICEKEEP_PASSPHRASE', 'Your passphrase:');
      await changePassphrase(
        folder,
        who.as,
        old,
        await secret('VOICEKEEP_NEW_PASSPHRASE', 'Your new one:', { isNew: true }),
      );
      say('Your passphrase has been changed. Older backups still open with the old one.');
    });
}
