import type { Command } from 'commander';
import { enterPlace, type Who, withCircle } from '../enter.ts';
import { print, say, watch } from '../terminal.ts';
import { wholeNumber } from '../whole-number.ts';

export function register(program: Command): void {
  withCircle(program.command('find'), "in this circle's recordings")
    .description('find a word by its sound, in speech that nobody has written down')
    .argument('<project>')
    .argument('<word>')
    .option('--limit <number>', 'how many places at most', wholeNumber, 50)
    .option('--json', 'write the result as JSON')
    .action(async (folder: string, word: string, options: Who & { limit: number; json?: boolean }) => {
      const { findBySound, listenToAll } = await import('../../core/search/by-sound.ts');
      const { clock } = await import('../../core/formats/subtitles.ts');
      using entered = await enterPlace(folder, options);
      await listenToAll(entered.project, watch);
      const { hits, unheard } = findBySound([entered.project], word, options.limit);
      if (unheard.length)
        watch.onNotice?.(
          `${folder}: the disk is too full to keep what was heard, so some recordings were not searched`,
        );
      if (options.json) return print(`${JSON.stringify({ hits }, null, 2)}\n`);
      for (const { title, start, score } of hits) say(`${score.toFixed(2)}  ${clock(start).slice(0, -2)}  ${title}`);
      if (!hits.length) watch.onNotice?.(`${word}: it was not heard`);
    });
}
