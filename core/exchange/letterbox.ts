/** A key pair for each circle, so that a laptop with no member at hand can still seal something for it. */
import { createPrivateKey, createPublicKey, hkdfSync } from 'node:crypto';
import { bech32 } from '@scure/base';
import type { Circle } from '../circles/access.ts';
import { fileBar, nameBar } from '../circles/bars.ts';
import type { CircleKey } from '../circles/keys.ts';
import type { Project } from '../project/project.ts';
import { column } from '../project/vault.ts';

/** PKCS #8, up to an X25519 key's 32 bytes. */
const keyHeader = Buffer.from('302e020100300506032b656e04220420', 'hex');

/** As age writes them. It comes from the secret that outlasts a change of key. */
export function letterboxOf({ names }: CircleKey) {
  const secret = new Uint8Array(hkdfSync('sha256', Buffer.from(names, 'hex'), '', 'letterbox', 32));
  const key = createPublicKey(
    createPrivateKey({ key: Buffer.concat([keyHeader, secret]), format: 'der', type: 'pkcs8' }),
  );
  return {
    identity: bech32.encodeFromBytes('AGE-SECRET-KEY-', secret).toUpperCase(),
    recipient: bech32.encodeFromBytes('age', key.export({ format: 'der', type: 'spki' }).subarray(-32)),
  };
}

/** Notes in the open vault where each of its recordings, and each name that it holds, is to be sealed to. */
export function postLetterbox(circle: Circle): void {
  const { vault, open } = circle;
  const { recipient } = letterboxOf(circle.circle.key);
  const posted = new Set(column(open, 'SELECT bar FROM letterboxes'));
  const bars = [
    ...column(vault, 'SELECT sha256 FROM recordings').map((sha256) => fileBar(circle, sha256)),
    ...column(vault, 'SELECT speaker FROM holds').map((name) => nameBar(circle, name)),
  ].filter((bar) => !posted.has(bar));
  const post = open.db.prepare('INSERT OR IGNORE INTO letterboxes VALUES (?, ?)');
  if (bars.length) open.db.transaction(() => bars.map((bar) => post.run(bar, recipient)))();
}

/** Once recordings have moved into a circle, perhaps from another. */
export function readdress(from: Project, to: Circle, bars: string[]): void {
  const { recipient } = letterboxOf(to.circle.key);
  for (const { db } of new Set([to.open, from.vault, to.vault])) {
    const post = db.prepare('INSERT OR REPLACE INTO letterboxes VALUES (?, ?)');
    db.transaction(() => bars.map((bar) => post.run(bar, recipient)))();
  }
}

/** The bars of the recordings that have been moved from this circle to another, on any laptop. */
export const movedOutOf = ({ vault, circle }: Project) =>
  new Set(
    circle && column(vault, 'SELECT bar FROM letterboxes WHERE recipient != ?', letterboxOf(circle.key).recipient),
  );

/** A letter is a circle's folder that only a letterbox opens. Its id shows that it is one. */
export const letterMark = '1e77e400';
export const isLetter = (id: string) => id.startsWith(letterMark);
