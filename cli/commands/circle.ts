import { type Command, Option } from 'commander';
import { type Role, roles } from '../../core/circles/roles.ts';
import { ask, canAsk, secret } from '../ask.ts';
import { enter, type Who, withPerson } from '../enter.ts';
import { say, watch } from '../terminal.ts';

/** In a terminal it must be typed back. A script keeps what is printed. */
async function showRecoveryKey(): Promise<string> {
  const { confirmRecoveryKey, newRecoveryKey } = await import('../../core/circles/keys.ts');
  const key = await newRecoveryKey();
  say(`Recovery key: ${key}`);
  say('Put it on paper, and keep it away from the laptop. Whoever has it can open the circle. It is not shown again.');
  for (let tries = 1; canAsk(); tries++) {
    try {
      await confirmRecoveryKey(key, await ask('Type it from your paper:', { hidden: false }));
      break;
    } catch (error) {
      if (tries === 3) throw error;
      watch.onNotice?.((error as Error).message);
    }
  }
  return key;
}

async function create(folder: string, name: string, who: Who): Promise<void> {
  const { enrol, readPeople } = await import('../../core/circles/people.ts');
  const { circleName, createCircle } = await import('../../core/circles/members.ts');
  const { admit } = await import('../../core/circles/settle.ts');
  const isFirst = !readPeople(folder).length;
  using entered = await enter(folder, isFirst ? {} : who, { signIn: isFirst ? undefined : 'always' });
  const { access } = entered;
  circleName(access, name);
  if (isFirst) {
    const passphrase = await secret('VOICEKEEP_PASSPHRASE', 'Choose your passphrase:', { isNew: true });
    await admit(access, await enrol(folder, who.as ?? access.name, 'keeper', passphrase));
  }
  await createCircle(access, name, await showRecoveryKey());
  say(`Made the circle ${name}, with ${access.name} as its keeper.`);
}

async function changeKey(folder: string, name: string, who: Who, without?: string): Promise<void> {
  const { lockForApp } = await import('../../core/project/locks.ts');
  const { rekey } = await import('../../core/circles/rekey.ts');
  using entered = await enter(folder, who, { signIn: 'always', alone: true });
  using _ = lockForApp(folder);
  const circle = entered.access.circle(name, 'keeper');
  const recoveryKey = without === undefined ? await showRecoveryKey() : undefined;
  await rekey(entered.access, circle, { without, recoveryKey }, watch);
  say(`${circle.circle.name} has a new key. Older backups still open with the old one, so back up again.`);
}

export function register(program: Command): void {
  const circle = program.command('circle').description('make circles, and choose who belongs to them');
  const command = (form: string, description: string) => withPerson(circle.command(form)).description(description);

  command('create <project> <name>', 'make a circle with an encrypted vault, and print its recovery key').action(
    create,
  );

  command('list <project>', 'show your circles and their members').action(async (folder: string, who: Who) => {
    const { listMembers } = await import('../../core/circles/members.ts');
    using entered = await enter(folder, who, { signIn: 'gladly' });
    for (const { vault, circle: own } of entered.access.circles) {
      say(
        `${own.name}: ${listMembers(vault)
          .map(({ name, role }) => `${name} (${role})`)
          .join(', ')}`,
      );
    }
    say(`Circles that are locked: ${entered.access.lockedCircles}`);
  });

  command('add <project> <circle> <person>', 'add a member, who types their own passphrase, or change their role')
    .addOption(new Option('--role <role>', 'what they may do in the circle').choices(roles).default('listener'))
    .option('--forgotten', 'they have forgotten their passphrase, and choose a new one')
    .action(
      async (folder: string, name: string, person: string, options: Who & { role: Role; forgotten?: boolean }) => {
        const { addMember, listMembers, setMemberRole } = await import('../../core/circles/members.ts');
        const { findPerson, sameName } = await import('../../core/circles/people.ts');
        using entered = await enter(folder, options, { signIn: 'always' });
        const { access } = entered;
        const place = access.circle(name, 'keeper');
        const isMember = listMembers(place.vault).some((member) => sameName(member.name, person));
        if (isMember && !options.forgotten) setMemberRole(access, place, person, options.role);
        else {
          const isNew = options.forgotten || !findPerson(folder, person);
          const passphrase = await secret('VOICEKEEP_NEW_PASSPHRASE', `The passphrase of ${person}:`, { isNew });
          await addMember(access, place, { ...options, name: person, passphrase });
        }
        say(`${person} is a ${options.role} in ${place.circle.name}.`);
      },
    );

  command('remove <project> <circle> <person>', 'remove a member, and encrypt the circle under a new key').action(
    (folder: string, name: string, person: string, who: Who) => changeKey(folder, name, who, person),
  );

  command('new-key <project> <circle>', 'replace the recovery key, and encrypt the circle under a new key').action(
    (folder: string, name: string, who: Who) => changeKey(folder, name, who),
  );

  command('recover <project>', "become a circle's keeper by its recovery key").action(
    async (folder: string, who: Who) => {
      const { recover } = await import('../../core/circles/members.ts');
      using entered = await enter(folder, {});
      const key = await secret('VOICEKEEP_RECOVERY_KEY', 'The recovery key:', { hidden: false });
      const passphrase = await secret('VOICEKEEP_PASSPHRASE', 'Choose your passphrase:', { isNew: true });
      say(
        `${(await recover(folder, key, who.as ?? entered.access.name, passphrase)).name} is now a keeper of that circle.`,
      );
    },
  );
}
