import { dirname, join } from 'node:path';
import { isElanFile } from '../formats/elan/document.ts';
import { isTranscriptFile, transcriptRank } from '../formats/read.ts';
import { explain } from '../problem.ts';
import { circlesPath, openVaultPath, settingsPath } from '../project/folder.ts';
import { disk } from './files.ts';
import { isAudioFile, namesakesIn } from './find-media.ts';
import { openElanFile } from './read-annotations.ts';

/** Audio alone, a transcript with its audio, or a transcript whose audio was not found. */
export type FoundRecording = { audioPath: string; eafPath?: undefined } | { audioPath?: string; eafPath: string };

/** Hidden files, macOS's `._` twins of real ones, and the folders that systems keep on a USB stick. */
const junk = /^(\.|__MACOSX$|\$RECYCLE\.BIN$|System Volume Information$|lost\+found$)/i;

/**
 * Pairs the ELAN files in these files and folders with their audio, and lists the audio that is left.
 * Audio with no ELAN file takes the richest other transcript of its name. `failures` has a line for each path that could not be read.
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

  const namesakes = namesakesIn(source);
  const transcriptOf = (audioPath: string): string | undefined =>
    namesakes(dirname(audioPath), audioPath)
      .filter(isTranscriptFile)
      .sort((a, b) => transcriptRank(a) - transcriptRank(b))[0];

  for (const path of paths) {
    attempt(path, () => {
      visit(path);
      const transcript = isAudioFile(path) && transcriptOf(path);
      if (transcript && isElanFile(transcript)) visit(transcript);
    });
  }

  const pairs: FoundRecording[] = [];
  const paired = new Set<string>();
  for (const eafPath of files.filter(isTranscriptFile)) {
    attempt(eafPath, () => {
      const audioPath = openElanFile(eafPath, source, namesakes).media.path;
      if (audioPath) paired.add(source.real(audioPath));
      pairs.push({ eafPath, audioPath });
    });
  }
  const alone = files.filter((path) => !isTranscriptFile(path) && !paired.has(source.real(path)));
  // ELAN files without audio come last, when the project may have it under the linked name.
  const recordings = [
    ...pairs.filter(({ audioPath }) => audioPath),
    ...alone.map((audioPath): FoundRecording => {
      const eafPath = transcriptOf(audioPath);
      return eafPath && !isElanFile(eafPath) ? { audioPath, eafPath } : { audioPath };
    }),
    ...pairs.filter(({ audioPath }) => !audioPath),
  ];
  return { recordings, failures };
}
