/** Reads the ZIP of pictures and texts in which a community downloads its Local Contexts labels. */
import { posix } from 'node:path';
import { unzipSync } from 'fflate';
import { readPlainText } from '../formats/plain-text.ts';
import { Problem } from '../problem.ts';
import type { Attachment } from './terms.ts';

/** Preferred first. */
const pictureTypes: Record<string, string> = { '.png': 'image/png', '.svg': 'image/svg+xml' };
const [mostFiles, mostBytes] = [500, 50e6];

function unzip(name: string, zip: Uint8Array) {
  let [files, bytes] = [0, 0];
  const filter = (file: { name: string; originalSize: number }) => {
    if (/(^|\/)(\.|__MACOSX\/)/.test(file.name) || !/\.(png|svg|txt)$/i.test(file.name)) return false;
    bytes += file.originalSize;
    if (++files <= mostFiles && bytes <= mostBytes) return true;
    throw new Problem(`${name}: over ${mostFiles} files or ${mostBytes / 1e6} MB is too much for a set of labels`);
  };
  try {
    return Object.entries(unzipSync(zip, { filter })).map(([path, content]) => {
      const { dir, name: stem, ext } = posix.parse(path.replaceAll('\\', '/'));
      return { dir, stem: stem.normalize(), ext: ext.toLowerCase(), content: Buffer.from(content) };
    });
  } catch (error) {
    throw error instanceof Problem ? error : new Problem(`${name}: this is not a ZIP file, or it is damaged`);
  }
}

/** A label is the files that share a name. A text with no picture of its name is a label too. */
export function readLabels(name: string, zip: Uint8Array): Attachment[] {
  const byStem = Map.groupBy(unzip(name, zip), ({ stem }) => stem.toLowerCase().replace(/[\s_-]+/g, ' '));
  if (!byStem.size) throw new Problem(`${name}: there are no labels in this file: no PNG, SVG or TXT`);
  return [...byStem.values()].map((files) => {
    const [picture] = Object.keys(pictureTypes).flatMap((ext) => files.filter((file) => file.ext === ext));
    const texts = files.filter(({ ext }) => ext === '.txt');
    return {
      name: (picture ?? files[0]!).stem.replaceAll('_', ' '),
      text: texts.map(({ content }) => readPlainText(name, content).trim()).join('\n\n'),
      type: picture ? pictureTypes[picture.ext]! : null,
      content: picture?.content ?? null,
    };
  });
}
