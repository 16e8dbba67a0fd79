/** Where listening copies and their peaks are kept. They can always be made again. */
import type { Recording } from '../project/recordings.ts';
import type { Vault } from '../project/vault.ts';

/** About 46 hours. */
const capBytes = 8e9;

export const copyFile = ({ sha256 }: Recording) => `cache/listening/${sha256}.wav`;
export const peaksFile = ({ sha256 }: Recording) => `cache/peaks/${sha256}.bin`;

/** What a model heard in each frame. */
export const framesFile = ({ sha256 }: Recording) => `cache/frames/${sha256}.bin`;

export function isPrepared(vault: Vault, recording: Recording): boolean {
  return [copyFile, peaksFile].every((file) => vault.sizeOf(file(recording)) !== undefined);
}

export function roomLeft(vault: Vault): number {
  const underCap = vault.list('cache/listening').reduce((room, { size }) => room - size, capBytes);
  return Math.min(underCap, vault.spareBytes());
}

/** Drops the oldest copies until `bytes` more fit. */
export function makeRoom(vault: Vault, bytes: number): void {
  let needed = bytes - roomLeft(vault);
  for (const { name, size } of needed > 0 ? vault.list('cache/listening') : []) {
    if (needed > 0) vault.remove(name);
    needed -= size;
  }
}
