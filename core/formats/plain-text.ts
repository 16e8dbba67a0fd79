import { getEncoding } from 'encoding-sniffer';
import { Problem } from '../problem.ts';

/** UTF-8, or what a byte-order mark says. */
export function readPlainText(name: string, bytes: Uint8Array): string {
  try {
    const text = new TextDecoder(getEncoding(bytes, { defaultEncoding: 'utf-8' }), { fatal: true }).decode(bytes);
    // UTF-16 with no mark passes for UTF-8, and so does a stretch that a disk has zeroed.
    if (!text.includes('\0')) return text;
  } catch {}
  throw new Problem(`${name}: this is not text in UTF-8. Save it as UTF-8`);
}
