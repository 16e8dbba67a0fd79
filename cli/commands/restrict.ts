import { type Command, InvalidArgumentError } from 'commander';
import { readTime } from '../../core/text/time.ts';
import { sayCopies } from '../describe-copies.ts';
import { enter, type Who, withPerson } from '../enter.ts';
import { say } from '../terminal.ts';

function seconds(typed: string): number {
  const time = readTime(typed);
  if (time === undefined) throw new InvalidArgumentError('Give a time, as 95.5 or 1:35.5.');
  return time;
}

export function register(program: Command): void {
  withPerson(program.command('restrict'))
    .description('move a recording, and all that was made from it, into a circle')
    .argument('<project>')
    .argument('<recording>', 'its title or id')
    .requiredOption('--circle <name>', 'the circle to move it to')
    .option('--from <time>', 'withhold only a passage: an open copy stays, silent from here', seconds)
    .option('--to <time>', 'and up to here', seconds)
    .action(async (folder: string, wanted: string, options: Who & { from?: number; to?: number }) => {
      const { restrict } = await import('../../core/circles/restrict.ts');
      const { withhold } = await import('../../core/circles/withhold.ts');
      using entered = await enter(folder, options, { alone: true });
      const { access } = entered;
      const circle = access.circle(options.circle!, 'worker');
      const { from, to } = options;
      const isPassage = (from ?? to) !== undefined;
      // A silenced copy has its original's title.
      const isOpen = access.find(wanted, [access.project]).length > 0;
      const { place, id } = access.recording(wanted, isPassage || isOpen ? [access.project] : access.circles);
      const copies = isPassage
        ? await withhold(access, id, { start: from ?? 0, end: to ?? Infinity }, circle)
        : await restrict(access, place, [id], circle);
      say(
        `${wanted} is now in ${circle.circle.name}.${isPassage ? ' A copy with the passage silenced stays open.' : ''}`,
      );
      sayCopies(copies);
    });

  withPerson(program.command('release'))
    .description('move a recording from its circle to the open vault')
    .argument('<project>')
    .argument('<recording>', 'its title or id')
    .action(async (folder: string, wanted: string, who: Who) => {
      const { release } = await import('../../core/circles/restrict.ts');
      using entered = await enter(folder, who, { signIn: 'always', alone: true });
      const { place, id } = entered.access.recording(wanted, entered.access.circles);
      await release(entered.access, place, [id]);
      say(`${wanted} is now open.`);
    });
}
