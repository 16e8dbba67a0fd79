/** Brings files from a source into a model's folder. Each grows as `NAME.part` until its checksum passes. */

import { appendFileSync, renameSync, rmSync, statfsSync, statSync, writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import type { Watch } from '../../native-models/progress.ts';
import { isWeights } from '../../native-models/weights/file-names.ts';
import { Problem } from '../problem.ts';
import { isIntact } from './checksum.ts';
import { type Cut, cutsOf, type Span } from './groups.ts';
import { type Manifest, type ModelFile, sizeInWords, totalBytes, weightsFile } from './manifest.ts';
import type { Source } from './source.ts';

export interface Order {
  name: string;
  manifest: Manifest;
  files: ModelFile[];
  folder: string;
}

/** Bytes of the source's file `from` that go on the end of `to`. */
interface Step extends Span {
  from: string;
  to: ModelFile;
}

/** The caller holds the folder's lock. */
export async function transfer(order: Order, source: Source, watch: Watch): Promise<void> {
  const { name, manifest, files, folder } = order;
  const total = totalBytes(files);
  const bytesSoFar = () => files.reduce((sum, file) => sum + sizeOf(partOf(folder, file)), 0);
  const left = Math.max(0, total - bytesSoFar());
  const { bavail, bsize } = statfsSync(folder);
  if (bavail * bsize < left) {
    throw new Problem(`${folder}: ${name} needs ${sizeInWords(left)} and the disk has less. Free some space`);
  }
  const amount = left < total ? `the last ${sizeInWords(left)} of ${sizeInWords(total)}` : sizeInWords(total);
  watch.onNotice?.(`${source.verb} ${name} (${amount}, licence ${manifest.licence}) from ${source.place}`);

  const steps = await plan(order, source);
  let done = bytesSoFar();
  for (const step of steps) {
    await using part = await open(partOf(folder, step.to), 'a');
    for await (const chunk of source.read(manifest.revision, step.from, step.start, step.end)) {
      watch.signal?.throwIfAborted();
      appendFileSync(part.fd, chunk);
      done += chunk.length;
      // The small files come first, and their pace says nothing about the time left.
      if (isWeights(step.to.name)) watch.onProgress?.({ task: `${source.verb} ${name}`, done, total });
    }
    await part.sync();
    await part.close();
    if (step === steps.findLast(({ to }) => to === step.to)) await accept(order, step.to, source);
  }
}

const partOf = (folder: string, file: ModelFile) => join(folder, `${file.name}.part`);
const sizeOf = (path: string) => statSync(path, { throwIfNoEntry: false })?.size ?? 0;

/** What is still to be read, in an order that passes through each of the source's files once. */
async function plan({ name, manifest, files, folder }: Order, source: Source): Promise<Step[]> {
  const mustCut = (file: ModelFile) => manifest.grouped && isWeights(file.name) && !source.hasGroup(file.name);
  const cuts = files.some(mustCut) ? await cutsOf(source, manifest.revision) : undefined;
  const steps = files.flatMap((to) => {
    const whole: Cut = { header: new Uint8Array(), spans: [{ start: 0, end: to.bytes }] };
    const cut = mustCut(to) ? cuts?.get(to.name) : whole;
    if (!cut) throw new Problem(`${source.place}: the weights there are not those of ${name}`);
    const part = partOf(folder, to);
    if (sizeOf(part) <= cut.header.length || sizeOf(part) > to.bytes) writeFileSync(part, cut.header);
    let had = sizeOf(part) - cut.header.length;
    return cut.spans.map(({ start, end }) => {
      const skipped = Math.min(had, end - start);
      had -= skipped;
      return { from: cut === whole ? to.name : weightsFile, to, start: start + skipped, end };
    });
  });
  return steps.sort((a, b) => a.from.localeCompare(b.from) || a.start - b.start);
}

async function accept({ name, folder }: Order, file: ModelFile, source: Source): Promise<void> {
  const part = partOf(folder, file);
  if (await isIntact(part, file)) return renameSync(part, join(folder, file.name));
  rmSync(part);
  throw new Problem(
    `${source.place}: ${file.name} of ${name} failed its checksum and was not kept. Try again, or use another copy`,
  );
}
