/** On a stick, the work being exchanged is a project of its own, under the same id. */
import { existsSync, readdirSync } from 'node:fs';
import { basename, isAbsolute, join, relative, resolve } from 'node:path';
import { fileName } from '../formats/file-name.ts';
import { Problem } from '../problem.ts';
import { isProject } from '../project/folder.ts';
import { createProject, openProject, type Settings } from '../project/project.ts';

const prefix = 'Voicekeep exchange ';

function exchangesIn(place: string): string[] {
  if (!existsSync(place)) throw new Problem(`${place}: there is no such folder. Is the stick plugged in?`);
  const all = basename(resolve(place)).startsWith(prefix)
    ? [place]
    : readdirSync(place).flatMap((name) => (name.startsWith(prefix) ? join(place, name) : []));
  return all.filter(isProject);
}

function settingsOf(folder: string): Settings {
  using project = openProject(folder);
  return project.settings;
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
  const known = exchangesIn(place).find((own) => settingsOf(own).id === settings.id);
  const path = known ?? join(place, fileName(`${prefix}${settings.language} ${settings.id.slice(0, 8)}`));
  if (!known) createProject(path, shared(settings));
  return path;
}

/** Starts a laptop's copy of the project that is on a stick. It is empty until its first exchange. */
export function joinProject(place: string, folderFor: (language: string) => string): string {
  const [only, other] = exchangesIn(place);
  if (!only || other)
    throw new Problem(
      `${place}: ${only ? 'several projects are exchanged here. Choose the folder of one' : 'no work is being exchanged here'}`,
    );
  const settings = shared(settingsOf(only));
  const folder = folderFor(settings.language);
  createProject(folder, settings);
  return folder;
}
