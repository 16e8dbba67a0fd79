import { join, parse } from 'node:path';
import { isElanFile } from '../formats/elan/document.ts';
import { explain } from '../problem.ts';
import { circlesPath, openVaultPath, settingsPath } from '../project/folder.ts';
import { disk } from './files.ts';
import { isAudioFile } from './find-media.ts';
import { openElanFile } from './read-annotations.ts';

/** Audio alone, an ELAN file with its audio, or an ELAN file whose audio was not found. */
export type FoundRecording = { audioPath: string; eafPath?: undefined } | { audioPath?: string; eafPath: string };

/** Hidden files, macOS's `._` twins of real ones, and the folders that systems keep on a USB stick. */
const junk = /^(\.|__MACOSX$|\$RECYCLE\.BIN$|System Volume Information$|lost\+found$)/i;

/**
 * Pairs the ELAN files in these files and folders with their audio, and lists the audio that is left.
 * `failures` has a line for each path that could not be read.
 */
export function findRecordings(paths: string[], source = disk): { recordings: FoundRecording[]; failures: string[] } {
  const failures: string[] = [];
  const seen = new Set<string>();
  const files: string[] = [];
  function attempt(path: string, action: () => void): void {
    try {
      action();
    } catch (error) {
      failures.push(explain(error, path));
    }
  }

  const isProject = (folder: string) => source.kind(settingsPath(folder)) === 'file';

  function visit(path: string): void {
    const real = source.real(path);
    if (seen.has(real)) return;
    seen.add(real);
    if (source.kind(path) !== 'folder') {
      files.push(path);
      return;
    }
    for (const name of source.list(path)) {
      const child = join(path, name);
      if (junk.test(name) || ([openVaultPath(path), circlesPath(path)].includes(child) && isProject(path))) continue;
      attempt(child, () => {
        const isFolder = source.kind(child) === 'folder';
        if (isFolder ? !isProject(child) : isElanFile(name) || isAudioFile(name)) visit(child);
      });
    }
  }

  for (const path of paths) {
    attempt(path, () => {
      visit(path);
      const { dir, name } = parse(path);
      const transcript = join(dir, `${name}.eaf`);
      if (isAudioFile(path) && source.kind(transcript)) visit(transcript);
    });
  }

  const pairs: FoundRecording[] = [];
  const paired = new Set<string>();
  for (const eafPath of files.filter(isElanFile)) {
    attempt(eafPath, () => {
      const audioPath = openElanFile(eafPath, source).media.path;
      if (audioPath) paired.add(source.real(audioPath));
      pairs.push({ eafPath, audioPath });
    });
  }
  const alone = files.filter((path) => !isElanFile(path) && !paired.has(source.real(path)));
  // ELAN files without audio come last, when the project may have it under the linked name.
  const recordings = [
    ...pairs.filter(({ audioPath }) => audioPath),
    ...alone.map((audioPath) => ({ audioPath })),
    ...pairs.filter(({ audioPath }) => !audioPath),
  ];
  return { recordings, failures };
}
