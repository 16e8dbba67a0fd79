import type { LeftOut } from '../core/guardianship/gate.ts';
import { fail, say, watch } from './terminal.ts';

export async function reportSaved(
  project: string,
  { folder, leftOut }: { folder?: string; leftOut: LeftOut[] },
): Promise<void> {
  const { describeLeftOut } = await import('../core/guardianship/gate.ts');
  for (const own of leftOut) watch.onNotice?.(describeLeftOut(own));
  if (folder) say(folder);
  else fail(`${project}: there is nothing that may leave for this purpose`);
}
