import type { Command } from 'commander';
import { enterPlace, type Who, withCircle } from '../enter.ts';
import { say, watch } from '../terminal.ts';

export function register(program: Command): void {
  withCircle(program.command('list'), "this circle's")
    .description("show a project's recordings, with their minutes of checked and draft text")
    .argument('<project>')
    .action(async (folder: string, who: Who) => {
      const { listRecordings } = await import('../../core/project/recordings.ts');
      const { describeTeaching } = await import('../../core/project/teaching.ts');
      using entered = await enterPlace(folder, who);
      const { project } = entered;
      const { backupDue } = await import('../../core/backup/history.ts');
      if (backupDue(project)) watch.onNotice?.('A backup is due. Run "voicekeep backup".');
      const recordings = listRecordings(project.vault);
      if (!recordings.length) return say('No recordings yet. Bring some in with "voicekeep import".');
      const row = (cells: string[], title: string) =>
        say(`${cells.map((cell) => cell.padStart(8)).join('')}  ${title}`);
      const minutes = (seconds: number) => (seconds / 60).toFixed(1);
      row(['minutes', 'checked', 'draft'], 'title');
      for (const { duration, checked, draft, title } of recordings) row([duration, checked, draft].map(minutes), title);
      const next = (await import('../../core/learning/worth-correcting.ts')).worthCorrecting(project);
      if (next.length) say(`Most worth correcting next: ${next.map(({ title }) => title).join(', ')}.`);
      say(describeTeaching(project));
    });
}
