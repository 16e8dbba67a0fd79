import { existsSync } from 'node:fs';
import { Command } from 'commander';
import { explain } from '../core/problem.ts';
import { clearProgress, fail } from './terminal.ts';

export async function main(argv: string[]): Promise<void> {
  const program = new Command('voicekeep').description('Learns a language from its recordings and drafts transcripts.');
  for (const name of ['init', 'import', 'list', 'learn', 'transcribe', 'evaluate', 'convert', 'export', 'models']) {
    const url = new URL(`./commands/${name}${import.meta.url.slice(-3)}`, import.meta.url);
    if (existsSync(url)) (await import(url.href)).register(program);
  }
  try {
    await program.parseAsync(argv);
  } catch (error) {
    fail(explain(error));
  }
  clearProgress();
}
