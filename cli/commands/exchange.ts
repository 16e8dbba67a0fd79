import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { canAsk, secret } from '../ask.ts';
import { enter, enterPlace, type Who, withCircle, withPerson } from '../enter.ts';
import { fail, say, watch } from '../terminal.ts';

async function exchange(folder: string, stick: string, options: Who & { recording?: string[] }): Promise<void> {
  const { joinProject, stickFolder } = await import('../../core/exchange/stick.ts');
  const { isProject, peoplePath } = await import('../../core/project/folder.ts');
  if (!isProject(folder)) joinProject(stick, () => folder);
  using entered = await enter(folder, {}, { alone: true });
  const { access } = entered;
  const hasPeople = [folder, stickFolder(stick, access.project)].some((own) => existsSync(peoplePath(own)));
  const asks = options.as !== undefined || (hasPeople && (canAsk() || !!process.env.VOICEKEEP_PASSPHRASE));
  const passphrase = asks
    ? await secret('VOICEKEEP_PASSPHRASE', 'Your passphrase, or none to leave circles as they are:')
    : '';
  const credentials = passphrase ? { name: options.as, passphrase } : undefined;
  // A circle may get a new key, and an app that had it open could then save nothing.
  using _ = credentials && (await import('../../core/project/locks.ts')).lockForApp(folder);
  if (credentials && options.recording) {
    const person = await (await import('../../core/circles/people.ts')).signIn(folder, options.as, passphrase);
    await (await import('../../core/circles/settle.ts')).admit(access, person);
  }
  const only = options.recording?.map((wanted) => access.recording(wanted).id);
  const result = await (await import('../../core/exchange/exchange.ts')).exchange(
    access,
    { stick, only, credentials },
    watch,
  );
  for (const line of result.notices) watch.onNotice?.(line);
  result.failures.forEach(fail);
  for (const way of ['received', 'sent'] as const)
    say(`New recordings ${way}: ${result[way].recordings}. Changed segments ${way}: ${result[way].segments}.`);
  if (result.sealed)
    say(`Recordings that were restricted on another laptop, and have left the open vault: ${result.sealed}.`);
  if (result.locked) say(`Circles that were not exchanged, since no member signed in: ${result.locked}.`);
  if (result.rivals)
    say(`Segments that were changed on two laptops: ${result.rivals}. See them with "voicekeep choose".`);
}

export function register(program: Command): void {
  withPerson(program.command('exchange'))
    .description('bring a project and a USB stick up to date with each other')
    .argument('<project>', "a new folder joins the stick's project")
    .argument('<stick>', 'a folder on it')
    .option('--recording <titles...>', 'put only these on it, by title or id')
    .action(exchange);
  withCircle(program.command('choose'), "this circle's")
    .description('list the segments that were changed on two laptops, or choose a version')
    .argument('<project>')
    .argument('[version...]', 'by id')
    .action(async (folder: string, chosen: string[], who: Who) => {
      const { chooseVersion, rivalsIn } = await import('../../core/exchange/rivals.ts');
      using entered = await enterPlace(folder, who, chosen.length ? 'worker' : 'listener');
      for (const id of chosen) chooseVersion(entered.project, id, entered.access.name);
      const rivals = rivalsIn(entered.project.vault);
      for (const { title, versions } of rivals) {
        say(`${title} at ${versions[0]!.start.toFixed(1)} s`);
        for (const { revisionId, author, text, translations, deleted } of versions) {
          say(
            `  ${revisionId}  ${author}: ${deleted ? '(removed)' : [text, ...translations.map((own) => own.text)].join(' · ')}`,
          );
        }
      }
      if (!rivals.length) say('There is nothing to choose.');
    });
}
