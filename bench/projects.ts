/** Learned projects that several benchmarks share. Each is kept in the work folder: delete it to learn it anew. */
import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Transcript } from '../core/transcript.ts';
import { voicekeep } from './command.ts';
import { corpora, work } from './places.ts';

/** With `from`, it is a copy of that project, learned again with more. Paths are within the corpora, or absolute. */
export function learned(name: string, paths: string[], { from, contact }: { from?: string; contact?: string[] } = {}) {
  const [project, unfinished] = [join(work, name), join(work, `${name}-unfinished`)];
  if (existsSync(project)) return project;
  rmSync(unfinished, { recursive: true, force: true });
  if (from) cpSync(from, unfinished, { recursive: true });
  else voicekeep('init', unfinished, '--language', name);
  const path = join(unfinished, 'voicekeep.json');
  if (contact) writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, 'utf8')), contact }));
  if (paths.length) voicekeep('import', unfinished, ...paths.map((own) => resolve(corpora, own)));
  const { stdout, seconds } = voicekeep('learn', unfinished);
  console.log(`${name}, in ${seconds.toFixed(0)} s: ${stdout.trim()}`);
  renameSync(unfinished, project);
  return project;
}

export const mboshiHour = () => learned('mboshi-1h', ['mboshi/train-a', 'mboshi/train-b']);

export const nafsanStories = (...names: string[]) => names.map((name) => join(corpora, `nafsan/mc_nafsan_${name}.mp3`));
/** Without any story by NF01, and without one each by NF02 and NF03. */
export const nafsan = () => learned('nafsan', nafsanStories('lisau', 'litog', 'maal', 'nmatu'));

export function scratchFolder(name: string): string {
  const folder = join(work, name);
  mkdirSync(folder, { recursive: true });
  return folder;
}

/** The segments of all the files, and the seconds that the command took. */
export function draft(...args: string[]) {
  const { stdout, seconds } = voicekeep('transcribe', ...args);
  return { seconds, segments: stdout.split(/^(?=\{)/m).flatMap((json) => (JSON.parse(json) as Transcript).segments) };
}
