/** Copies files between a laptop and a stick. None is replaced but by bytes that have its checksum. */
import { copyVerified } from '../circles/move.ts';
import { Problem } from '../problem.ts';
import type { Project } from '../project/project.ts';
import { isIntact } from '../project/recordings.ts';
import { checksumIn } from '../project/vault.ts';
import { Stamps } from './stamps.ts';

const mark = (place: Project, file: string, value: 'damaged' | 'sound') =>
  new Stamps(place).set(`copy ${file}`, { value, version: 0 });

/** Does nothing if the target has it. A copy that is found damaged is marked, so that a sound one takes its place. */
export function bringFile(from: Project, to: Project, file: string): void {
  const isMarked = new Stamps(to).get(`copy ${file}`)?.value === 'damaged';
  if (!isMarked && to.vault.sizeOf(file) !== undefined) return;
  try {
    copyVerified(from.vault, to.vault, file);
  } catch (error) {
    if (isIntact(from.vault, { file, sha256: checksumIn(file)! })) throw error;
    mark(from, file, 'damaged');
    throw new DamagedCopy(
      `${from.folder}: its copy of ${from.vault.storedName(file)} is damaged or missing. An exchange with a sound copy will mend it`,
    );
  }
  if (isMarked) mark(to, file, 'sound');
}

export class DamagedCopy extends Problem {}
