import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { checksumOf } from '../core/base-models/checksum.ts';
import { folderSource } from '../core/base-models/folder-source.ts';
import { cutsOf } from '../core/base-models/groups.ts';
import { type Manifest, type ModelFile, weightsFile } from '../core/base-models/manifest.ts';
import { isWeights } from '../native-models/weights/file-names.ts';

/** The catalogue's entry for the whole download in `folder`. */
export async function groupedManifest(name: string, whole: Manifest, folder: string): Promise<Manifest> {
  const files: ModelFile[] = [];
  for (const file of whole.files.filter((file) => !isWeights(file.name))) {
    files.push({ ...file, checksum: await checksumOf(join(folder, file.name)) });
  }
  using source = folderSource(name, folder, {});
  for (const [group, { header, spans }] of await cutsOf(source, whole.revision)) {
    const hash = createHash('sha256').update(header);
    let bytes = header.length;
    for (const { start, end } of spans) {
      for await (const chunk of source.read(whole.revision, weightsFile, start, end)) hash.update(chunk);
      bytes += end - start;
    }
    files.push({ name: group, bytes, checksum: hash.digest('hex') });
  }
  files.sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
  return { revision: whole.revision, licence: whole.licence, grouped: true, files };
}
