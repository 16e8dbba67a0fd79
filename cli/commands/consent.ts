import { type Command, InvalidArgumentError, Option } from 'commander';
import { consentForms, mostProofBytes, type Use, uses } from '../../core/guardianship/uses.ts';
import { Problem } from '../../core/problem.ts';
import { describeExport } from '../describe-copies.ts';
import { enter, type Who, withPerson } from '../enter.ts';
import { readAttachment } from '../read-attachment.ts';
import { say } from '../terminal.ts';
import { valid } from '../valid.ts';

interface Options extends Who {
  speaker?: string;
  recording?: string[];
  all?: boolean;
  give?: Use[];
  decline?: Use[];
  form?: string;
  note?: string;
  proof?: string;
}

function someUses(list: string, earlier: Use[] = []): Use[] {
  const named = list
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean) as Use[];
  if (!named.every((use) => uses.includes(use))) throw new InvalidArgumentError(`Choose from ${uses.join(', ')}.`);
  return [...earlier, ...named];
}

async function run(folder: string, options: Options): Promise<void> {
  const { consentOf, consentSchema, recordConsent, standings } = await import('../../core/guardianship/consent.ts');
  const { listSpeakers } = await import('../../core/library/speakers.ts');
  const { listRecordings } = await import('../../core/project/recordings.ts');
  using entered = await enter(folder, options, { signIn: 'gladly' });
  const { access } = entered;
  const { give = [], decline = [], proof } = options;
  const speaker = options.speaker?.normalize();
  if (give.length + decline.length) {
    if (give.some((use) => decline.includes(use))) throw new Problem('a use cannot be both given and declined');
    const recordings = options.all
      ? access.all.flatMap(({ vault }) => listRecordings(vault).map(({ id }) => id))
      : options.recording?.map((wanted) => access.recording(wanted).id);
    const consent = {
      speaker,
      recordings,
      uses: Object.fromEntries([...give.map((use) => [use, true]), ...decline.map((use) => [use, false])]),
      form: options.form ?? (/\.(pdf|jpe?g|png)$/i.test(proof ?? '') ? 'scanned' : 'spoken'),
      note: options.note,
      proof: proof && { name: proof, content: (await readAttachment(proof, mostProofBytes)).toString('base64') },
    };
    const { retired, exported } = recordConsent(access, valid(consentSchema, consent));
    if (retired.length) say(`Models that had learned from it, and are now erased: ${retired.join(', ')}`);
    if (exported.length) say('These copies have already left:');
    for (const copy of exported) say(`  ${describeExport(copy)}`);
    if (access.lockedCircles) say('Circles that are locked follow this when they are next opened.');
  }
  const standingOf = standings(access);
  for (const { name } of listSpeakers(access).filter((own) => (speaker ?? own.name) === own.name)) {
    const now = standingOf(name);
    say(`${name}: ${uses.map((use) => `${use} ${now[use] ? 'yes' : 'no'}`).join(', ')}`);
    for (const { created, use, given, form, title } of speaker ? consentOf(access, name).decisions : []) {
      say(`  ${created.slice(0, 10)}  ${use} ${given ? 'given' : 'declined'} (${form})${title ? ` for ${title}` : ''}`);
    }
  }
}

export function register(program: Command): void {
  withPerson(program.command('consent <project>'))
    .description('enter or withdraw consent, or show it')
    .option('--speaker <name>', 'whose; everyone in the recordings, if not given')
    .option('--recording <titles...>', 'only for these, by title or id')
    .addOption(
      new Option('--all', 'for everyone in every recording that you have open').conflicts(['recording', 'speaker']),
    )
    .option('--give <uses>', `any of ${uses.join(',')}`, someUses)
    .option('--decline <uses>', 'the same; this withdraws what was given', someUses)
    .addOption(new Option('--form <form>', 'how it was said').choices(consentForms))
    .option('--note <text>', 'their words, or who witnessed them')
    .option('--proof <file>', 'a recording of it, or a scanned form')
    .action(run);
}
