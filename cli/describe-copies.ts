import type { Copies } from '../core/circles/restrict.ts';
import type { Exported } from '../core/guardianship/log.ts';
import { say } from './terminal.ts';

export const describeExport = ({ at, title, form, to, purpose, path }: Exported) =>
  `${at.slice(0, 10)}  ${title} (${form}), ${purpose}${to && `, to ${to}`}: ${path}`;

export function sayCopies({ sources, exports, backups, models }: Copies): void {
  if (models) say(`Models that had learned from it, and have left that vault too: ${models}. Learn again there.`);
  if (sources.length + exports.length + backups.length) say('These copies are not protected:');
  for (const { path, found } of sources) say(`  imported from ${path}${found ? ', which is still there' : ''}`);
  for (const exported of exports) say(`  exported ${describeExport(exported)}`);
  for (const { folder } of backups) say(`  the backup in ${folder}, until you back up to it again`);
  say(
    'The disk may still hold deleted data, and so may its snapshots. Only whole-disk encryption guards against that.',
  );
}
