/** On a stick, the work being exchanged is a project of its own, under the same id. */
import { readdirSync } from 'node:fs';
import { basename, isAbsolute, join, relative, resolve } from 'node:path';
import { isSoundDatabase } from '../backup/check.ts';
import { Access } from '../circles/access.ts';
import { readPeople } from '../circles/people.ts';
import { fileName } from '../formats/file-name.ts';
import { explain, Problem } from '../problem.ts';
import { isProject } from '../project/folder.ts';
import { createProject, openProject, type Project, readSettings, type Settings } from '../project/project.ts';
import { requirePluggedIn } from '../removable.ts';
import { breakSeal, checkSeal, damagedStick } from './seal.ts';

const prefix = 'Voicekeep exchange ';

function exchangesIn(place: string): string[] {
  requirePluggedIn(place);
  const all = basename(resolve(place)).startsWith(prefix)
    ? [place]
    : readdirSync(place).flatMap((name) => (name.startsWith(prefix) ? join(place, name) : []));
  return all.filter(isProject);
}

/** One that cannot be read must not keep another project from the stick. */
function idOf(folder: string): string | undefined {
  try {
    return readSettings(folder).id;
  } catch (error) {
    if (error instanceof Problem) return undefined;
    throw error;
  }
}

/** A model's folder on one laptop means nothing on another. */
function shared(settings: Settings): Settings {
  const byName = (name?: string) => (name && isAbsolute(name) ? undefined : name);
  return {
    ...settings,
    base: byName(settings.base),
    contactModel: byName(settings.contactModel),
    ownModel: byName(settings.ownModel),
  };
}

/** It is made if it is not there. */
export function stickFolder(place: string, { folder, settings }: { folder: string; settings: Settings }): string {
  if (!/^(\.\.|[a-z]:)/i.test(relative(resolve(folder), resolve(place))))
    throw new Problem(`${place}: this is inside the project. Choose the stick`);
  const known = exchangesIn(place).find((own) => idOf(own) === settings.id);
  const path = known ?? join(place, fileName(`${prefix}${settings.language} ${settings.id.slice(0, 8)}`));
  if (known) return path;
  checkSeal(path);
  if (isProject(path)) throw damagedStick(path);
  createProject(path, shared(settings));
  return path;
}

/** Starts a laptop's copy of the project that is on a stick. It is empty until its first exchange. */
export function joinProject(place: string, folderFor: (language: string) => string): string {
  const [only, other] = exchangesIn(place);
  if (!only || other)
    throw new Problem(
      `${place}: ${only ? 'several projects are exchanged here. Choose the folder of one' : 'no work is being exchanged here'}`,
    );
  checkSeal(only);
  using stick = openProject(only);
  const settings = shared(stick.settings);
  const folder = folderFor(settings.language);
  createProject(folder, settings);
  return folder;
}

export function requireSound({ project, faults }: Access, places: Project[]): void {
  if (faults.length || !places.every(({ vault }) => isSoundDatabase(vault))) throw damagedStick(project.folder);
}

/** For an exchange, which seals it again when it ends. */
export function openStick(folder: string): Access {
  const isSealed = checkSeal(folder);
  using opening = new DisposableStack();
  try {
    const stick = opening.use(new Access(folder));
    if (!isSealed) requireSound(stick, [stick.project]);
    readPeople(folder);
    breakSeal(folder);
    opening.move();
    return stick;
  } catch (error) {
    // A stick has no backup, and needs none.
    throw /from a backup/.test(explain(error)) ? damagedStick(folder) : error;
  }
}
