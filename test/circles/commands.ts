/** Runs many commands in one process, since most take less time than Node takes to start. A wrong usage ends it. */
import { json } from 'node:stream/consumers';
import { main } from '../../cli/main.ts';

for (const { args, words } of (await json(process.stdin)) as { args: string[]; words: string }[]) {
  process.env.VOICEKEEP_PASSPHRASE = words;
  await main([process.execPath, 'voicekeep', ...args]);
  for (const stream of [process.stdout, process.stderr]) stream.write('\0end\0');
}
