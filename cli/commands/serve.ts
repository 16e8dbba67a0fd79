import type { Command } from 'commander';
import { say } from '../terminal.ts';
import { wholeNumber } from '../whole-number.ts';

export function register(program: Command): void {
  program
    .command('serve')
    .description('run the app for a browser on this computer, and print its address')
    .argument('[project]', 'the one opened last, if not given')
    .option('--port <number>', 'any free one, if not given', wholeNumber)
    .option('--open', 'open the browser')
    .action(async (folder: string | undefined, options: { port?: number; open?: boolean }) => {
      const { Backend } = await import('../../core/app/backend.ts');
      const { serveToBrowser } = await import('../../core/app/browser-shell.ts');
      const { createHandler } = await import('../../core/api/handler.ts');
      const { forkWorker } = await import('../../core/jobs/run-task.ts');
      await using backend = new Backend({ startWorker: forkWorker });
      await (folder ? backend.open(folder) : backend.openLast());
      await using server = await serveToBrowser(createHandler(backend), options.port);
      say(server.address);
      // Where no browser starts, the printed address still serves.
      if (options.open) await (await import('open')).default(server.invitation).catch(() => {});
      await new Promise((stop) => process.once('SIGINT', stop).once('SIGTERM', stop));
    });
}
