import { join, parse } from 'node:path';
import { type Command, Option } from 'commander';
import { type Format, formats } from '../../core/formats/format-names.ts';
import { explain, Problem } from '../../core/problem.ts';
import { enterPlace, type Who, withCircle } from '../enter.ts';
import { fail, print, say, watch } from '../terminal.ts';
import { type TierOptions, tierOverride, withTierOptions } from '../tier-options.ts';

interface Options extends TierOptions, Who {
  project?: string;
  language?: string;
  model?: string;
  segments?: string;
  format: Format;
  out?: string;
  overwrite?: boolean;
}

async function openTranscriber({ project: folder, language, model, ...who }: Options) {
  if (folder === undefined) {
    const { contactTranscriber } = await import('../../core/transcription/contact.ts');
    return contactTranscriber(language!, model, watch);
  }
  const { communityTranscriber } = await import('../../core/transcription/community.ts');
  using entered = await enterPlace(folder, who);
  return await communityTranscriber(entered.project, watch);
}

async function givenSpans(options: Options) {
  if (options.segments === undefined) return undefined;
  const { readAnnotations } = await import('../../core/import/read-annotations.ts');
  const { segments } = readAnnotations(options.segments, tierOverride(options));
  if (!segments.length) throw new Problem(`${options.segments}: this file has no time spans to transcribe`);
  return segments;
}

async function run(paths: string[], options: Options): Promise<void> {
  const { format, out } = options;
  if ((options.project ?? options.language) === undefined)
    throw new Problem('give --project, or --language for a language that Whisper knows');
  if (paths.length > 1 && options.segments)
    throw new Problem('--segments belongs to one recording. Give one audio file');
  if (paths.length > 1 && !['json', 'srt', 'txt'].includes(format) && out === undefined)
    throw new Problem(`several ${format === 'eaf' ? 'ELAN' : format} files need a folder. Give --out`);

  const { openFile } = await import('../../core/byte-source.ts');
  const { transcribe } = await import('../../core/transcription/transcribe.ts');
  const { transcriptFile } = await import('../../core/formats/write.ts');
  const spans = await givenSpans(options);
  await using transcriber = await openTranscriber(options);
  const written = new Map<string, string>();
  for (const audioPath of paths) {
    try {
      const name = `${parse(audioPath).name}.${format}`;
      const rival = written.get(name.normalize().toLowerCase());
      if (rival)
        throw new Problem(`${audioPath}: its transcript would replace that of ${rival}. Give it another folder`);
      using source = openFile(audioPath);
      const transcript = await transcribe(transcriber, source, { ...watch, spans });
      const text = await transcriptFile(transcript, format, {
        audioPath,
        outputFolder: out,
        title: parse(audioPath).name,
      });
      if (out === undefined) {
        print(text);
        continue;
      }
      const { saveOutput } = await import('../../core/formats/save-output.ts');
      saveOutput(join(out, name), text, options);
      written.set(name.normalize().toLowerCase(), audioPath);
      say(join(out, name));
    } catch (error) {
      fail(explain(error, (error as NodeJS.ErrnoException).path ?? audioPath));
    }
  }
}

export function register(program: Command): void {
  withCircle(withTierOptions(program.command('transcribe')), "with --project, use this circle's model")
    .description('draft transcripts, with word times and confidence')
    .argument('<audio...>', 'audio or video files')
    .addOption(new Option('--project <project>', "use this project's model").conflicts(['language', 'model']))
    .option('--language <code>', 'use Whisper for this language, such as en or fr; auto detects it')
    .option('--model <model>', 'a Whisper or wav2vec2, fine-tuned or not: its name, or a folder that holds it')
    .option('--segments <file>', "transcribe this ELAN file's time spans, ignoring its text")
    .addOption(new Option('--format <format>', 'what to write').choices(formats).default('json'))
    .option('--out <folder>', 'where to write; standard output if not given')
    .option('--overwrite', 'replace a file that holds something else, unless it is an ELAN file')
    .action(run);
}
