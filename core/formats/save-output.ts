import { existsSync } from 'node:fs';
import { writeWholeFile } from '../../native-models/whole-file.ts';
import { openFile } from '../byte-source.ts';
import { Problem } from '../problem.ts';
import { isElanFile, parseElan, readElanBytes } from './elan/document.ts';
import { digestOfTiers, originProperty } from './elan/draft-marks.ts';
import { readTranscript } from './elan/read.ts';

/** Saves a transcript, but never over a person's work. `overwrite` has no effect on ELAN files. */
export function saveOutput(
  path: string,
  text: string | Uint8Array,
  { overwrite = false }: { overwrite?: boolean } = {},
): void {
  if (existsSync(path)) {
    if (alreadyHolds(path, text)) return;
    if (isElanFile(path) && !holdsOnlyUntouchedDrafts(path)) {
      throw new Problem(`${path}: this file exists and may hold someone's work. Move it, or choose another folder`);
    }
    if (!isElanFile(path) && !overwrite) {
      throw new Problem(`${path}: this file exists with other content. Choose another folder, or add --overwrite`);
    }
  }
  writeWholeFile(path, [text]);
}

function alreadyHolds(path: string, text: string | Uint8Array): boolean {
  using file = openFile(path);
  if (file.size !== Buffer.byteLength(text)) return false;
  if (typeof text !== 'string') return Buffer.compare(file.read(0, file.size), text) === 0;
  const undated = (content: string) => (isElanFile(path) ? content.replace(/ DATE="[^"]*"/, '') : content);
  return undated(new TextDecoder('utf-8', { ignoreBOM: true }).decode(file.read(0, file.size))) === undated(text);
}

/** A moved boundary, a named speaker or a note on a new tier is work too, though it checks no text. */
function holdsOnlyUntouchedDrafts(path: string): boolean {
  try {
    const document = parseElan(path, readElanBytes(path));
    return (
      document.properties.get(originProperty) === digestOfTiers(document.tiers) &&
      readTranscript(document).segments.every(({ draft, text, translations }) => (draft || !text) && !translations)
    );
  } catch (error) {
    if (error instanceof Problem) return false;
    throw error;
  }
}

/** With a number added, if something of that name is there. */
export function freeName(stem: string, extension = ''): string {
  for (let n = 1; ; n++) {
    const path = `${stem}${n > 1 ? ` ${n}` : ''}${extension}`;
    if (!existsSync(path)) return path;
  }
}
