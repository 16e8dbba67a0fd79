import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { z } from 'zod';
import { writeWholeFile } from '../../native-models/whole-file.ts';
import type { CircleKey } from '../circles/keys.ts';
import { canonicalTag, requireTag } from '../formats/language.ts';
import { Problem, Refusal } from '../problem.ts';
import { communityLanguage } from './community-language.ts';
import { isProject, openVaultPath, settingsPath } from './folder.ts';
import { lockForApp } from './locks.ts';
import { openPlainVault } from './open-vault.ts';
import { refuseSynced } from './synced-folders.ts';
import { column, type Vault } from './vault.ts';

const settingsSchema = z.object({
  id: z.string(),
  /** The language's name. */
  language: z.string().trim().min(1),
  /** Its BCP 47 tag. */
  code: z.string().optional(),
  contact: z
    .array(z.string())
    .default([])
    .transform((tags) => tags.flatMap((tag) => canonicalTag(tag) ?? [])),
  /** The community base: a model's name, or a folder. */
  base: z.string().optional(),
  layer: z.number().int().positive().optional(),
  /** The Whisper that drafts contact languages in the app: a model's name, or a folder. */
  contactModel: z.string().optional(),
  /** A fine-tuned checkpoint that drafts the community's language in the app, in place of what the project has learned. */
  ownModel: z.string().optional(),
});

export type Settings = z.infer<typeof settingsSchema>;

export interface Project extends Disposable {
  readonly folder: string;
  readonly settings: Settings;
  readonly vault: Vault;
  /** The open vault. It is `vault` too, unless this is the project as a circle sees it. */
  readonly open: Vault;
  readonly circle?: { id: string; name: string; key: CircleKey };
}

/** What a vault may draw on: a circle on the open vault and itself. */
export const vaultsOf = ({ vault, open }: Pick<Project, 'vault' | 'open'>): Vault[] => [...new Set([open, vault])];

/** The project as the vault that holds this recording sees it: its own, or else the open one. */
export function placeOf(project: Project, recordingId: string): Project {
  const isOwn = !project.circle || column(project.vault, 'SELECT 1 FROM recordings WHERE id = ?', recordingId).length;
  return isOwn ? project : { ...project, vault: project.open, circle: undefined };
}

/** A folder is kept by its full path. */
const modelName = (name?: string) => (name && existsSync(name) ? resolve(name) : name);

export function createProject(
  folder: string,
  wanted: Omit<z.input<typeof settingsSchema>, 'id'> & { id?: string },
): void {
  if (isProject(folder)) throw new Refusal('projectExists', `${folder}: there is already a project here`);
  refuseSynced(folder);
  const settings = checkSettings(folder, {
    id: randomUUID(),
    ...wanted,
    code: wanted.code === undefined ? undefined : requireTag(wanted.code),
    contact: [...new Set(wanted.contact?.map(requireTag))],
    base: modelName(wanted.base),
    contactModel: modelName(wanted.contactModel),
    ownModel: modelName(wanted.ownModel),
  });
  openPlainVault(openVaultPath(folder), { create: true })[Symbol.dispose]();
  // Written last: a folder is a project only once all of it is there.
  writeSettings(folder, settings);
}

function writeSettings(folder: string, settings: object): void {
  writeWholeFile(settingsPath(folder), [`${JSON.stringify(settings, null, 2)}\n`]);
}

/** What a newer version or a person has put in the file stays. */
const changeSettings = (folder: string, changes: Partial<Settings>) =>
  writeSettings(folder, { ...readSaved(folder), ...changes });

export function setContactLanguages({ folder, settings }: Project, tags: string[]): void {
  const contact = [...new Set(tags.map(requireTag))];
  changeSettings(folder, { contact });
  settings.contact = contact;
}

export type ModelChoices = Pick<Settings, 'base' | 'layer' | 'ownModel'>;

/** An empty name goes back to the default. */
export function chooseModels({ folder, settings }: Project, wanted: ModelChoices): void {
  const { base, layer, ownModel } = { ...settings, ...wanted };
  const chosen = { base: modelName(base) || undefined, layer, ownModel: modelName(ownModel) || undefined };
  checkSettings(folder, { ...settings, ...chosen });
  changeSettings(folder, chosen);
  Object.assign(settings, chosen);
}

function checkSettings(name: string, value: unknown): Settings {
  const { data, error } = settingsSchema.safeParse(value);
  if (data) return data;
  const { path, message } = error.issues[0]!;
  throw new Problem(`${name}: the setting "${path.join('.')}" is not valid (${message})`);
}

function readSaved(folder: string): object {
  const path = settingsPath(folder);
  const text = new TextDecoder().decode(readFileSync(path));
  try {
    return JSON.parse(text);
  } catch {
    throw new Problem(`${path}: this is not valid JSON. Correct it, or restore it from a backup`);
  }
}

export const readSettings = (folder: string) => checkSettings(settingsPath(folder), readSaved(folder));

export function openProject(folder: string): Project {
  if (!isProject(folder)) {
    throw new Refusal('notProject', `${folder}: this is not a project. Make one with "voicekeep init"`);
  }
  refuseSynced(folder);
  using opening = new DisposableStack();
  // An older app may have the project open, and would go on writing in the older format.
  const lockToMigrate = () => lockForApp(folder, { waitMs: 1000 });
  // Before the settings, which a newer version may have changed: the database can say that it is newer.
  const vault = opening.use(openPlainVault(openVaultPath(folder), { lockToMigrate }));
  const settings = readSettings(folder);
  opening.move();
  return { folder, settings, vault, open: vault, [Symbol.dispose]: () => vault[Symbol.dispose]() };
}

/** The community language's tag: as given, or else as the imported tiers say, or else `und`. */
export function languageTag(project: Project): string {
  const { settings } = project;
  const speech = (settings.code ? [] : vaultsOf(project)).flatMap(({ db }) =>
    db
      .prepare<[], { language: string | null; start: number; end: number }>(
        `SELECT language, 0 AS start, sum(seconds) AS end FROM totals
         WHERE stage IN ('corrected', 'reviewed') GROUP BY language`,
      )
      .all(),
  );
  return communityLanguage(speech, settings) ?? 'und';
}
