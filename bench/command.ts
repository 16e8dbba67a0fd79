/** Runs the real command, as a user would, and measures it. */
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { corpora, python, work } from './places.ts';

function timed(program: string, args: string[]) {
  const start = performance.now();
  const { status, stdout, stderr, error } = spawnSync(program, args, { encoding: 'utf8', maxBuffer: 2 ** 30 });
  if (status !== 0) throw error ?? new Error(stderr);
  return { stdout, stderr, seconds: (performance.now() - start) / 1000 };
}

/** The seconds are the whole command's, start-up included. */
export function voicekeep(...args: string[]) {
  // Linux's own count. `maxRSS` starts from the size of the process that spawned it.
  const peak = "process.getBuiltinModule('fs').readFileSync('/proc/self/status','utf8').match(/VmHWM:.*?([0-9]+)/)[1]";
  const reportPeak = `data:text/javascript,${encodeURIComponent(`process.on('exit',()=>console.error(${peak}))`)}`;
  const result = timed(process.execPath, [
    '--import',
    reportPeak,
    join(import.meta.dirname, '../cli/voicekeep.js'),
    ...args,
  ]);
  return { ...result, gigabytes: (Number(result.stderr.trim().split('\n').at(-1)) * 1024) / 1e9 };
}

/** The seconds are the peer's own, without starting Python or loading the model. */
export function peer(script: string, ...args: string[]): { seconds: number; speech: number; texts: string[] } {
  return JSON.parse(timed(python, [join(import.meta.dirname, 'peers', script), ...args]).stdout);
}

/** A new project in the work folder, with these corpus paths imported. */
export function newProject(name: string, paths: string[]): string {
  const project = join(work, name);
  rmSync(project, { recursive: true, force: true });
  voicekeep('init', project, '--language', name);
  voicekeep('import', project, ...paths.map((path) => join(corpora, path)));
  return project;
}

export function audioIn(folder: string): string[] {
  const names = readdirSync(join(corpora, folder)).filter((name) => name.endsWith('.opus'));
  return names.sort().map((name) => join(corpora, folder, name));
}

export const beside = (audio: string, extension: string) => audio.replace(/\w+$/, extension);

/** Each segment's start and end in milliseconds, speaker, language and text. */
export function rowsOf(audio: string): string[][] {
  const rows = readFileSync(beside(audio, 'tsv'), 'utf8').trimEnd().split('\n').slice(1);
  return rows.map((row) => row.split('\t'));
}

export const references = (audio: string) => rowsOf(audio).map((row) => row[4]!);

export const ffmpeg = (...args: string[]) => timed('ffmpeg', ['-v', 'error', '-y', ...args]);

/** A Nafsan story, over and over. */
export function longRecording(hours: number): string {
  const [story, path] = [join(corpora, 'nafsan/mc_nafsan_lelep.mp3'), join(work, `${hours}-hours.mp3`)];
  ffmpeg('-stream_loop', '-1', '-i', story, '-t', `${3600 * hours}`, '-c:a', 'copy', path);
  return path;
}
