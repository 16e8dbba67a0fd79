/** Finds the audio of an ELAN file, whose links usually name another computer's folders. */
import { dirname, extname, isAbsolute, join, parse, posix } from 'node:path';
import { unescape as decodePercents } from 'node:querystring';
import { audioExtensions } from '../audio/file-types.ts';
import type { MediaLink } from '../formats/elan/document.ts';
import type { Files } from './files.ts';

export interface Media {
  path?: string;
  /** The TIME_ORIGIN, in seconds, of the link that led to it, or else of the first link. */
  origin: number;
}

/** Where a recording is there in several forms, lossless ones are preferred. */
const preference = [...new Set(['.wav', '.flac', '.aiff', '.aif', ...audioExtensions])];
const extensionRank = (path: string) => preference.indexOf(extname(path).toLowerCase());

export const isAudioFile = (path: string): boolean => extensionRank(path) >= 0;

const fold = (name: string) => name.normalize().toLowerCase();

/** A file's name without its extension, as any file system might spell it. */
export const looseStem = (path: string): string => fold(parse(path).name);

/** The paths that a link may mean: ELAN writes them raw, other programs percent-encoded. */
function linkedPaths({ urls }: MediaLink): string[] {
  return urls
    .flatMap((url) => [decodePercents(url), url])
    .map((url) =>
      url
        .replaceAll('\\', '/')
        .replace(/^file:(\/\/(localhost)?(?=\/|[a-z]:))?/i, '')
        .replace(/^\/(?=[a-z]:)/i, ''),
    );
}

export function linkedNames(links: MediaLink[]): string[] {
  return links.flatMap(linkedPaths).map((path) => posix.basename(path));
}

/** Even asking whether `//server/share` exists would, on Windows, call that server. */
const isLocal = (path: string) => !/^(\/[/?]|[a-z][a-z\d+.-]+:)/i.test(path);

function isAudioIn(files: Files, path: string): boolean {
  try {
    return isAudioFile(path) && files.kind(path) === 'file';
  } catch {
    return false;
  }
}

/** Gives the paths in a folder that have a name's stem. Each folder is listed once, however many files it has. */
export function namesakesIn(files: Files) {
  const listings = new Map<string, Map<string, string[]>>();
  return (folder: string, name: string): string[] => {
    const listing = listings.getOrInsertComputed(folder, () => Map.groupBy(files.list(folder), looseStem));
    return (listing.get(looseStem(name)) ?? []).map((found) => join(folder, found));
  };
}
export type Namesakes = ReturnType<typeof namesakesIn>;

export function findMedia(files: Files, namesakes: Namesakes, eafPath: string, links: MediaLink[]): Media {
  const isAudio = (path: string) => isAudioIn(files, path);
  const folder = dirname(eafPath);
  const beside = (name: string) => namesakes(folder, name).sort((a, b) => extensionRank(a) - extensionRank(b));

  const guesses: ((path: string, name: string) => string[])[] = [
    (path) => (isLocal(path) && !isAbsolute(path) ? [join(folder, path)] : []),
    (_, name) => beside(name).filter((found) => fold(extname(found)) === fold(extname(name))),
    (path) => (isLocal(path) && isAbsolute(path) ? [path] : []),
    (_, name) => beside(name),
  ];
  for (const guess of guesses) {
    for (const link of links) {
      const path = linkedPaths(link)
        .flatMap((linked) => guess(linked, posix.basename(linked)))
        .find(isAudio);
      if (path) return { path, origin: link.origin };
    }
  }
  return { path: beside(eafPath).find(isAudio), origin: links[0]?.origin ?? 0 };
}
