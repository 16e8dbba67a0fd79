import { type Command, Option } from 'commander';
import type { Project } from '../../core/project/project.ts';
import type { Spelling } from '../../core/spelling/spellings.ts';
import { type UnitScheme, unitSchemes } from '../../native-models/unit-schemes.ts';
import { enterPlace, type Who, withCircle } from '../enter.ts';
import { readAttachment } from '../read-attachment.ts';
import { nameOf, spellingNamed } from '../spelling-name.ts';
import { say } from '../terminal.ts';
import { valid } from '../valid.ts';

interface Options extends Who {
  accept?: boolean;
  vowels?: string;
  consonants?: string;
  tones?: string;
  tidy?: string | true;
  table?: string;
  removeTable?: boolean;
  from?: string;
  to?: string;
  learn?: string;
  units?: UnitScheme;
  recording?: string[];
  writtenIn?: string;
}

async function changesOf(project: Project, options: Options): Promise<Partial<Spelling>> {
  const { mostTableBytes, readRuleTable } = await import('../../core/spelling/read-table.ts');
  const { listedIn } = await import('../../core/spelling/rules.ts');
  const { surveySpelling } = await import('../../core/spelling/survey.ts');
  const now = (await import('../../core/spelling/stored.ts')).spellingOf(project);
  const rulesIn = async (path: string) => readRuleTable(path, await readAttachment(path, mostTableBytes));
  const changes: Partial<Spelling> = {};
  if (options.units) changes.units = options.units;
  if (options.learn !== undefined) changes.learned = options.learn;
  if (options.tidy === true) {
    changes.tidy = [now.tidy, ...surveySpelling(project).lookAlikes.map(({ rules }) => rules)].join('\n').trim();
  } else if (options.tidy) changes.tidy = await rulesIn(options.tidy);
  const typed = (['vowels', 'consonants', 'tones'] as const).flatMap((kind) =>
    options[kind] === undefined ? [] : [[kind, listedIn(options[kind])]],
  );
  if (options.accept || typed.length) {
    changes.alphabet = {
      ...((!options.accept && now.alphabet) || surveySpelling(project).proposed),
      ...Object.fromEntries(typed),
    };
  }
  if (options.table || options.removeTable) {
    const { from = '', to = '' } = options;
    changes.tables = now.tables.filter((table) => table.from !== from || table.to !== to);
    if (options.table) changes.tables.push({ from, to, rules: await rulesIn(options.table) });
  }
  return changes;
}

async function describe(project: Project): Promise<void> {
  const { carried } = await import('../../core/spelling/rules.ts');
  const { alphabet, tidy, tables, learned, units } = (await import('../../core/spelling/stored.ts')).spellingOf(
    project,
  );
  const { proposed, marks, lookAlikes, strays, decomposed } = (
    await import('../../core/spelling/survey.ts')
  ).surveySpelling(project);
  say(`Learned: the ${nameOf(learned)} spelling, in units of ${units}`);
  say(alphabet ? 'Alphabet' : 'Proposed alphabet (keep it with --accept)');
  for (const [kind, letters] of Object.entries({ ...(alphabet ?? proposed), marks }))
    say(`  ${kind}: ${letters.map(carried).join(' ')}`);
  for (const { characters } of lookAlikes) {
    const code = (text: string) =>
      text
        .codePointAt(text.length - 1)!
        .toString(16)
        .toUpperCase()
        .padStart(4, '0');
    say(
      `Look-alikes (join them with --tidy): ${characters.map(({ character, uses }) => `${character} U+${code(character)} × ${uses}`).join(', ')}`,
    );
  }
  for (const { letter, uses, text } of strays) say(`Stray: ${letter} × ${uses}, as in "${text}"`);
  if (decomposed) say(`${decomposed} segments have accents typed apart from their letters. They are read alike.`);
  if (tidy) say(`Rules for look-alikes: ${tidy.split('\n').join('; ')}`);
  for (const { from, to, rules } of tables)
    say(`Table from ${nameOf(from)} to ${nameOf(to)}: ${rules.split('\n').length} rules`);
}

export function register(program: Command): void {
  withCircle(program.command('spelling'), "look at this circle's texts and recordings too")
    .description('show the alphabet, look-alikes and rule tables, or change them; "main" is the main spelling')
    .argument('<project>')
    .option('--accept', 'keep the proposed alphabet')
    .option('--vowels <letters>', 'set them, with spaces between')
    .option('--consonants <letters>', 'set them, digraphs included')
    .option('--tones <tones>', 'set them: marks, tone letters or numbers')
    .option('--tidy [file]', 'join the look-alikes that were found, or use the rules in this file')
    .option('--table <file>', 'set the rule table between --from and --to')
    .option('--remove-table', 'take it out')
    .option('--from <spelling>', 'the main one if not given', spellingNamed)
    .option('--to <spelling>', 'the main one if not given', spellingNamed)
    .option('--learn <spelling>', 'the spelling that models learn and write', spellingNamed)
    .addOption(new Option('--units <scheme>', 'what a model writes at a time').choices(unitSchemes))
    .option('--recording <titles...>', 'with --written-in, by title or id')
    .option('--written-in <spelling>', 'the spelling of those recordings', spellingNamed)
    .action(async (folder: string, options: Options) => {
      const { as, circle, ...wanted } = options;
      const { spellingChanges, spellingName } = await import('../../core/spelling/spellings.ts');
      const { setDetails } = await import('../../core/library/details.ts');
      using entered = await enterPlace(folder, options, Object.keys(wanted).length ? 'worker' : 'listener');
      const { access, project } = entered;
      const changes = valid(spellingChanges, await changesOf(project, options));
      if (Object.keys(changes).length) {
        (await import('../../core/spelling/stored.ts')).changeSpelling(access.place(undefined, 'worker'), changes);
      }
      if (!options.recording !== (options.writtenIn === undefined))
        program.error('error: --recording and --written-in go together');
      for (const title of options.recording ?? []) {
        setDetails(project.vault, access.recording(title, [project]).id, {
          spelling: valid(spellingName, options.writtenIn),
        });
      }
      await describe(project);
    });
}
