/** What this user of this computer has chosen. It holds no project's content. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { writeWholeFile } from '../../native-models/whole-file.ts';
import { appHome } from '../base-models/home.ts';

export const choicesSchema = z
  .object({
    language: z.enum(['en', 'fr', 'es']),
    /** Use the project's own translation of the interface, where it has one. */
    ownWords: z.boolean(),
    theme: z.enum(['system', 'light', 'dark']),
    textSize: z.enum(['normal', 'large', 'largest']),
    hideDrafts: z.boolean(),
    spectrogram: z.boolean(),
    pitch: z.boolean(),
    useGpu: z.boolean(),
    /** A spelling that the editor shows below each text. */
    alsoIn: z.string().nullable(),
    /** How long circles stay open when nobody stirs. */
    idleMinutes: z.number().positive().max(240),
    /** Who is credited with changes. */
    author: z.string().trim().max(200),
  })
  .partial();

const preferencesSchema = choicesSchema.extend({
  /** Last opened first. */
  projects: z.array(z.object({ folder: z.string(), language: z.string() })).default([]),
});
export type Preferences = z.infer<typeof preferencesSchema>;

const path = () => join(appHome(), 'preferences.json');

/** A damaged file must not keep anyone from their project, so it counts as no choices. */
export function readPreferences(): Preferences {
  try {
    return preferencesSchema.parse(existsSync(path()) ? JSON.parse(readFileSync(path(), 'utf8')) : {});
  } catch {
    return { projects: [] };
  }
}

export function changePreferences(changes: Partial<Preferences>): void {
  writeWholeFile(path(), [JSON.stringify({ ...readPreferences(), ...changes }, null, 2)]);
}
