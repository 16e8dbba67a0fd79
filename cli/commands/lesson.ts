import { type Command, Option } from 'commander';
import { type LessonFormat, lessonKinds, type Paper, papers } from '../../core/lessons/kinds.ts';
import { Problem } from '../../core/problem.ts';
import { type Audience, withAudience } from '../audience.ts';
import { enterPlace, type Who, withCircle } from '../enter.ts';
import { readAttachment } from '../read-attachment.ts';
import { spellingNamed } from '../spelling-name.ts';
import { say, watch } from '../terminal.ts';

const kinds = {
  'read-along': 'readAlong',
  booklet: 'booklet',
  worksheets: 'worksheets',
  flashcards: 'flashcards',
} as const;

interface Options extends Who, Audience {
  kind: keyof typeof kinds;
  format?: LessonFormat;
  paper: Paper;
  out: string;
  drafts?: boolean;
  spelling?: string;
  picture?: string[];
}

async function run(folder: string, wanted: string, options: Options): Promise<void> {
  using entered = await enterPlace(folder, options, 'worker');
  const { access, project } = entered;
  const { id } = access.recording(wanted, [project]);
  for (const given of options.picture ?? []) {
    const { storyReader } = await import('../../core/lessons/story.ts');
    const recording = (await import('../../core/project/recordings.ts')).getRecording(project.vault, id);
    const [, number, name] = /^(\d+)=(.*)$/.exec(given) ?? [];
    const line = storyReader(project, options)(recording)[Number(number) - 1];
    if (!line) throw new Problem(`"${given}": give a line of the story and a file, as 3=river.jpg`);
    const file = name ? { name, bytes: await readAttachment(name, 20e6) } : undefined;
    (await import('../../core/lessons/pictures.ts')).setPicture(project.vault, line.id, file);
  }
  const lesson = kinds[options.kind];
  const request = { ...options, id, lesson, format: options.format ?? lessonKinds[lesson][0], folder: options.out };
  say(await (await import('../../core/lessons/make.ts')).makeLesson(access, request, watch));
}

export function register(program: Command): void {
  withAudience(withCircle(program.command('lesson'), "from this circle's recording"))
    .description('make teaching material from a recording')
    .argument('<project>')
    .argument('<recording>', 'by title or id')
    .addOption(new Option('--kind <kind>', 'what to make').choices(Object.keys(kinds)).default('read-along'))
    .addOption(
      new Option('--format <format>', "the kind's first, if not given").choices([
        ...new Set(Object.values(lessonKinds).flat()),
      ]),
    )
    .addOption(new Option('--paper <size>').choices(papers).default('a4'))
    .requiredOption('--out <folder>', 'where to write it')
    .option('--drafts', 'also use text that nobody has checked')
    .option('--spelling <name>', 'in this spelling', spellingNamed)
    .option('--picture <line=file...>', 'keep a JPEG or PNG for that line; with no file, take it away')
    .action(run);
}
