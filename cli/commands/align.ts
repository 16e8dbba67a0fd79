import { join, parse } from 'node:path';
import { type Command, Option } from 'commander';
import { type Format, formats } from '../../core/formats/format-names.ts';
import type { Project } from '../../core/project/project.ts';
import type { ReadingOptions } from '../../core/reading/reading.ts';
import { enterPlace, type Who, withCircle } from '../enter.ts';
import { readAttachment } from '../read-attachment.ts';
import { spellingNamed } from '../spelling-name.ts';
import { fail, print, say, watch } from '../terminal.ts';

interface Options extends Who {
  project: string;
  pronunciations?: string;
  spelling?: string;
  keep?: boolean;
  format: Format;
  out?: string;
  overwrite?: boolean;
}

async function alignFile(project: Project, audioPath: string, options: ReadingOptions) {
  await using model = await (await import('../../core/transcription/open-model.ts')).openCurrentModel(project, watch);
  using source = (await import('../../core/byte-source.ts')).openFile(audioPath);
  const frames = await (await import('../../core/reading/hear.ts')).hearFrames(model, source, watch);
  return (await import('../../core/reading/reading.ts')).readingOf(project, frames, model, options);
}

async function importAndAlign(project: Project, audioPath: string, options: ReadingOptions & { author: string }) {
  (await import('../../core/learning/models.ts')).requireModel(project);
  const { disk } = await import('../../core/import/files.ts');
  const { recording, faults } = await (await import('../../core/import/add-recording.ts')).addRecording(
    project,
    disk,
    audioPath,
    watch,
  );
  faults.forEach(fail);
  return (await import('../../core/reading/store.ts')).alignRecording(project, recording.id, options);
}

async function run(audioPath: string, textPath: string, options: Options): Promise<void> {
  const { mostScriptBytes, readPronunciations, readScript } = await import('../../core/reading/script.ts');
  const { format, out, pronunciations: listPath, spelling } = options;
  const text = readScript(textPath, await readAttachment(textPath, mostScriptBytes));
  const pronunciations =
    listPath === undefined ? undefined : readPronunciations(listPath, await readAttachment(listPath, mostScriptBytes));
  using entered = await enterPlace(options.project, options, options.keep ? 'worker' : 'listener');
  const given = { ...watch, text, pronunciations, spelling, author: entered.access.name };
  const reading = await (options.keep ? importAndAlign : alignFile)(entered.project, audioPath, given);
  for (const line of [...reading.findings, `${reading.segments.length} of ${reading.lines} lines were found.`])
    watch.onNotice?.(line);
  if (!reading.segments.length) return fail(`${textPath}: none of this text was heard in ${audioPath}`);
  const title = parse(audioPath).name;
  const content = await (await import('../../core/formats/write.ts')).transcriptFile(reading, format, {
    audioPath,
    outputFolder: out,
    title,
  });
  if (out === undefined) return print(content);
  const path = join(out, `${title}.${format}`);
  (await import('../../core/formats/save-output.ts')).saveOutput(path, content, options);
  say(path);
}

export function register(program: Command): void {
  withCircle(program.command('align'), "use this circle's model, and keep the recording there")
    .description('time each line of a text in its recording, and find what was skipped, added or misread')
    .argument('<audio>')
    .argument('<text>', 'plain text, with a line for each segment')
    .requiredOption('--project <project>', "use this project's model")
    .option('--pronunciations <file>', 'words and the ways that they are said; the result is then phonetic')
    .option('--spelling <name>', "the text's, if not the main one", spellingNamed)
    .option('--keep', 'also bring the recording and its lines into the project, to learn from')
    .addOption(new Option('--format <format>', 'what to write').choices(formats).default('json'))
    .option('--out <folder>', 'where to write; standard output if not given')
    .option('--overwrite', 'replace a file that holds something else, unless it is an ELAN file')
    .action(run);
}
