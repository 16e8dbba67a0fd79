import { type Command, Option } from 'commander';
import type { Locale } from '../core/text/phrases.ts';

export interface Audience {
  to: string;
  locale: Locale;
}

export const withAudience = (command: Command) =>
  command
    .option('--to <name>', 'whom it is for', 'Learners')
    .addOption(
      new Option('--locale <code>', 'the language of its instructions').choices(['en', 'fr', 'es']).default('en'),
    );
