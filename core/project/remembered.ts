/** What this computer remembers of a project, outside its folder. It is digests and counts, and no content. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { writeWholeFile } from '../../native-models/whole-file.ts';
import { appHome } from '../base-models/home.ts';
import { fileName } from '../formats/file-name.ts';

const rememberedSchema = z.object({
  bars: z.array(z.string()).default([]),
  /** The end of the open vault's log, for each folder that has held the project. */
  logs: z.record(z.string(), z.string()).default({}),
});
type Remembered = z.infer<typeof rememberedSchema>;

const path = (projectId: string) => join(appHome(), 'remembered', `${fileName(projectId)}.json`);

/** A missing or damaged file must not keep anyone from their project. */
export function readRemembered(projectId: string): Remembered {
  try {
    return rememberedSchema.parse(JSON.parse(readFileSync(path(projectId), 'utf8')));
  } catch {
    return rememberedSchema.parse({});
  }
}

export function remember(projectId: string, changes: Partial<Remembered>): void {
  writeWholeFile(path(projectId), [JSON.stringify({ ...readRemembered(projectId), ...changes })]);
}
