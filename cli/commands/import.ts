import type { Command } from 'commander';
import type { Imported } from '../../core/import/import.ts';
import { enterPlace, type Who, withCircle } from '../enter.ts';
import { duration, fail, say, watch } from '../terminal.ts';
import { type TierOptions, tierOverride, withTierOptions } from '../tier-options.ts';

function summary({ path, recording, newRecording, elan }: Imported): string {
  const changes = (['added', 'revised', 'removed'] as const).flatMap((kind) =>
    elan?.[kind] ? [`${elan[kind]} ${kind}`] : [],
  );
  const name = `recording "${recording.title}"`;
  const audio = newRecording ? `new ${name} (${duration(recording.duration)})` : name;
  if (changes.length) return `${path}: ${audio}, segments: ${changes.join(', ')}`;
  return `${path}: ${audio}${newRecording ? '' : ', nothing new'}`;
}

export function register(program: Command): void {
  withCircle(withTierOptions(program.command('import')), 'bring them straight into this circle')
    .description('bring recordings and their ELAN files into a project')
    .argument('<project>')
    .argument('<paths...>', 'files or folders')
    .option('--checked', 'a person has checked these files, drafts that needed no change included')
    .option('--author <name>', 'who to credit with the changes; your login name if not given')
    .action(
      async (folder: string, paths: string[], options: Who & TierOptions & { checked?: boolean; author?: string }) => {
        const { importPaths } = await import('../../core/import/import.ts');
        const { describeChoice } = await import('../../core/formats/elan/read.ts');
        const { describeTeaching } = await import('../../core/project/teaching.ts');
        using entered = await enterPlace(folder, options, 'worker');
        const { project } = entered;
        let imported = false;
        for await (const result of importPaths(project, paths, {
          author: entered.access.name,
          ...options,
          ...tierOverride(options),
          ...watch,
        })) {
          if ('failure' in result) {
            fail(result.failure);
            continue;
          }
          imported = true;
          say(summary(result));
          for (const line of result.elan ? describeChoice(result.elan.choice) : []) say(`  ${line}`);
          for (const notice of result.elan?.notices ?? []) watch.onNotice?.(`${result.path}: ${notice}`);
        }
        if (imported) say(describeTeaching(project));
      },
    );
}
