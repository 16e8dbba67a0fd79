import { Command } from 'commander';
import { explain } from '../core/problem.ts';
import * as align from './commands/align.ts';
import * as backup from './commands/backup.ts';
import * as circle from './commands/circle.ts';
import * as consent from './commands/consent.ts';
import * as convert from './commands/convert.ts';
import * as dataCheck from './commands/data-check.ts';
import * as deposit from './commands/deposit.ts';
import * as devices from './commands/devices.ts';
import * as dictionary from './commands/dictionary.ts';
import * as evaluate from './commands/evaluate.ts';
import * as exchange from './commands/exchange.ts';
import * as exporting from './commands/export.ts';
import * as find from './commands/find.ts';
import * as importing from './commands/import.ts';
import * as init from './commands/init.ts';
import * as learn from './commands/learn.ts';
import * as lesson from './commands/lesson.ts';
import * as list from './commands/list.ts';
import * as models from './commands/models.ts';
import * as person from './commands/person.ts';
import * as protocol from './commands/protocol.ts';
import * as restrict from './commands/restrict.ts';
import * as serve from './commands/serve.ts';
import * as spelling from './commands/spelling.ts';
import * as terms from './commands/terms.ts';
import * as texts from './commands/texts.ts';
import * as transcribe from './commands/transcribe.ts';
import * as versions from './commands/versions.ts';
import * as voices from './commands/voices.ts';
import { clearProgress, fail } from './terminal.ts';

export function makeProgram(): Command {
  const program = new Command('voicekeep').description('Learns a language from its recordings and drafts transcripts.');
  const commands = [init, importing, list, learn, versions, transcribe, evaluate, convert, exporting, models, serve];
  commands.push(
    align,
    find,
    lesson,
    dictionary,
    deposit,
    exchange,
    voices,
    texts,
    spelling,
    dataCheck,
    devices,
    circle,
    person,
    restrict,
    protocol,
    consent,
    terms,
    backup,
  );
  for (const command of commands) command.register(program);
  return program;
}

export async function main(argv: string[]): Promise<void> {
  try {
    await makeProgram().parseAsync(argv);
  } catch (error) {
    fail(explain(error));
  }
  clearProgress();
}
