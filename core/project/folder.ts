/** What a project's folder holds. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';

export const settingsPath = (folder: string): string => join(folder, 'voicekeep.json');

export const openVaultPath = (folder: string): string => join(folder, 'open-vault');

export const circlesPath = (folder: string): string => join(folder, 'circles');

export const peoplePath = (folder: string): string => join(folder, 'people.json');

export const isProject = (folder: string): boolean => existsSync(settingsPath(folder));

/** Relative, with forward slashes, and unable to lead out of the folder that it is joined to. */
export const isProjectPath = (path: string): boolean => /^[\w-][\w.-]*(\/[\w-][\w.-]*)*$/.test(path);
