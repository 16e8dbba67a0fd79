import type { Command } from 'commander';
import { enterPlace, type Who, withCircle } from '../enter.ts';
import { print, say, watch } from '../terminal.ts';

export function register(program: Command): void {
  withCircle(program.command('data-check'), "this circle's too")
    .description('find segments whose sound or text would harm learning')
    .argument('<project>')
    .option('--json', 'write the result as JSON')
    .action(async (folder: string, options: Who & { json?: boolean }) => {
      const { sayIn } = await import('../../core/text/phrases.ts');
      using entered = await enterPlace(folder, options, 'worker');
      await (await import('../../core/data-check/listen.ts')).checkData(entered.project, watch);
      const { segments, findings } = (await import('../../core/data-check/findings.ts')).findings(entered.project);
      if (options.json) return print(`${JSON.stringify({ segments, findings }, null, 2)}\n`);
      for (const { title, start, text, faults, leftOut } of findings) {
        const why = faults.map((fault) => sayIn('en')(`fault.${fault}`)).join('. ');
        say(`${title} at ${start.toFixed(1)} s: ${why}${leftOut ? '. Left out of learning' : ''}: ${text}`);
      }
      say(`${findings.length} of ${segments} segments are worth a look.`);
    });
}
