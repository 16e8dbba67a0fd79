import type { Command } from 'commander';
import { Problem } from '../../core/problem.ts';
import { sayCopies } from '../describe-copies.ts';
import { enter, type Who, withCircle, withPerson } from '../enter.ts';
import { say } from '../terminal.ts';
import { valid } from '../valid.ts';

export function register(program: Command): void {
  withCircle(program.command('protocol <project> <recording>'), 'the circle that it is in')
    .description('say when a recording may be heard, or show that')
    .option('--season <days>', 'each year, as 11-01..02-28')
    .option('--not-before <date>', 'as 2031-11-30')
    .option('--clear', 'at any time')
    .action(
      async (
        folder: string,
        wanted: string,
        options: Who & { season?: string; notBefore?: string; clear?: boolean },
      ) => {
        const { protocolSchema, setProtocol } = await import('../../core/guardianship/protocols.ts');
        const { library } = await import('../../core/library/library.ts');
        const changes = (options.season ?? options.notBefore ?? options.clear) !== undefined;
        using entered = await enter(folder, options, { role: changes ? 'keeper' : undefined });
        const { place, id } = entered.access.recording(wanted, [entered.access.place(options.circle)]);
        const read = () => library(place.vault, id)[0]!;
        if (changes) {
          const earlier = options.clear ? { notBefore: null, season: null } : read().protocol;
          const [from, to = ''] = options.season?.split('..') ?? [];
          const protocol = {
            notBefore: options.notBefore ?? earlier.notBefore,
            season: from === undefined ? earlier.season : { from, to },
          };
          setProtocol(entered.access, id, valid(protocolSchema, protocol));
        }
        const { title, protocol, closed } = read();
        const { notBefore, season } = protocol;
        const when = [
          notBefore && `from ${notBefore}`,
          season && `each year from ${season.from} to ${season.to}`,
        ].filter(Boolean);
        say(`${title} may be heard ${when.join(', ') || 'at any time'}${closed ? ', and so not today' : ''}.`);
      },
    );

  withPerson(program.command('notice <project> <speaker> <text>'))
    .description('show a notice before the recordings of someone who has died; "" takes it away')
    .action(async (folder: string, speaker: string, text: string, who: Who) => {
      const { setNotice } = await import('../../core/guardianship/protocols.ts');
      using entered = await enter(folder, who, { role: 'keeper' });
      setNotice(entered.access, speaker.normalize(), text);
      say(text.trim() ? 'The notice is in place.' : 'The notice has been taken away.');
    });

  withCircle(program.command('hold <project> [speaker]'), 'the circle that keeps what is held')
    .description("put someone's name, picture and voice on hold; without a speaker, list the holds")
    .option('--until <date>', 'when keepers should be reminded to lift it')
    .option('--no-mentions', 'leave open the recordings that only mention the name')
    .option('--lift', 'end the hold')
    .action(
      async (
        folder: string,
        given: string | undefined,
        options: Who & { until?: string; mentions: boolean; lift?: boolean },
      ) => {
        const { holdSchema, liftHold, placeHold } = await import('../../core/guardianship/holds.ts');
        const { listHolds } = await import('../../core/guardianship/held-recordings.ts');
        using entered = await enter(folder, options, { signIn: 'always', alone: given !== undefined });
        const { access } = entered;
        if (given === undefined) {
          for (const { vault, circle } of access.circles.filter((own) => access.may(own, 'keeper'))) {
            for (const { speaker, until } of listHolds(vault))
              say(`${speaker}, in ${circle.name}${until ? `, until ${until}` : ''}`);
          }
        } else if (options.lift) {
          await liftHold(access, given.normalize());
          say('The hold has been lifted.');
        } else {
          if (options.circle === undefined) throw new Problem('a hold is kept in a circle. Give --circle');
          const hold = valid(holdSchema, { ...options, speaker: given, until: options.until ?? null });
          const copies = await placeHold(access, hold, access.circle(options.circle));
          say('The hold is in place.');
          sayCopies(copies);
        }
      },
    );
}
