/** Only an ELAN file can say that it holds drafts, so this computer keeps the checksums of the others that it wrote. */
import { hash } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { appHome } from '../base-models/home.ts';

const path = () => join(appHome(), 'remembered', 'drafts.txt');

export const isDraftFile = (sha256: string) => existsSync(path()) && readFileSync(path(), 'utf8').includes(sha256);

/** A home that cannot be written to must not stop a transcript. */
export function rememberDraftFile(text: string): void {
  try {
    mkdirSync(join(path(), '..'), { recursive: true });
    appendFileSync(path(), `${hash('sha256', text)}\n`);
  } catch {}
}
