import { dirname, join } from 'node:path';
import type { TierOverride } from '../formats/elan/choose-tiers.ts';
import { readElanBytes } from '../formats/elan/document.ts';
import { type ElanTranscript, readTranscript } from '../formats/elan/read.ts';
import { parseTranscript } from '../formats/read.ts';
import { disk } from './files.ts';
import { findMedia, linkedNames, namesakesIn } from './find-media.ts';

/** A transcript in any format is read as an ELAN file would be. */
export function openElanFile(path: string, files = disk, namesakes = namesakesIn(files)) {
  const bytes = readElanBytes(path, files.open);
  const document = parseTranscript(path, bytes);
  return {
    path,
    bytes,
    document,
    media: findMedia(files, namesakes, path, document.media),
    absolute: files.absolute(path),
    saved: files.modified(path),
  };
}

export type ElanFile = ReturnType<typeof openElanFile>;

export interface Annotations extends ElanTranscript {
  mediaPath?: string;
  /** Where audio that is linked but was not found would be, if it were put beside the file. */
  missingMedia?: string;
}

/** An ELAN file's segments, timed from the start of its audio. It needs no project. */
export function readAnnotations(path: string, override?: TierOverride): Annotations {
  const { document, media } = openElanFile(path);
  const [name] = media.path ? [] : linkedNames(document.media);
  const missingMedia = name && join(dirname(path), name);
  return { ...readTranscript(document, override, media.origin), mediaPath: media.path, missingMedia };
}
