import { getEncoding } from 'encoding-sniffer';
import { Problem } from '../problem.ts';

/** UTF-8, or what a byte-order mark says. */
export function readPlainText(name: string, bytes: Uint8Array): string {
  try {
    return new TextDecoder(getEncoding(bytes, { defaultEncoding: 'utf-8' }), { fatal: true }).decode(bytes);
  } catch {
    throw new Problem(`${name}: this is not text in UTF-8. Save it as UTF-8`);
  }
}
