/** Encrypts all of a circle again under a new key, in a new folder. Replacing the key file is the one step that counts. */
import { copyFileSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Watch } from '../../native-models/progress.ts';
import { appendLog } from '../guardianship/log.ts';
import { Refusal } from '../problem.ts';
import { chunks } from '../project/checksum.ts';
import { openDatabase } from '../project/database.ts';
import { databasePath } from '../project/open-vault.ts';
import { getSetting, setSetting, type Vault } from '../project/vault.ts';
import type { Access, Circle } from './access.ts';
import { keyFor, openCircleVault } from './circle-vault.ts';
import { type CircleKey, circleFolder, newSecret, readRecoveryKey, vaultFolder, writeKey } from './keys.ts';
import { listMembers, memberCalled, recipientsOf, requireKeeper } from './members.ts';

export interface KeyChange {
  /** The member to leave out. */
  without?: string;
  /** One to replace the old. */
  recoveryKey?: string;
}

/** Gives the name of the member who would leave. */
export function checkKeyChange(circle: Circle, { without }: KeyChange): string | undefined {
  const leaving = without === undefined ? undefined : memberCalled(circle, without);
  requireKeeper(listMembers(circle.vault).filter(({ name }) => name !== leaving));
  return leaving;
}

/** Nobody else may be at work, nor have the circle open. */
export async function rekey(access: Access, circle: Circle, change: KeyChange, watch: Watch = {}) {
  access.require(circle, 'keeper');
  const leaving = checkKeyChange(circle, change);
  const recovery = change.recoveryKey === undefined ? undefined : await readRecoveryKey(change.recoveryKey);
  const old = circle.circle.key;
  const key = { ...old, generation: old.generation + 1, key: newSecret() };
  const amend = (next: Vault) => {
    if (leaving) next.db.prepare('DELETE FROM members WHERE name = ?').run(leaving);
    if (recovery) setSetting(next, 'recovery', recovery.recipient);
    appendLog({ ...circle, vault: next }, { kind: leaving ? 'removed' : 'rekeyed', by: access.name, to: leaving });
  };
  await encryptAnew(circle, key, amend, watch);
  const { person, keys } = access.pass!;
  access.present({
    person,
    keys: [...keys.filter(({ id }) => id !== key.id), ...(leaving === person.name ? [] : [key])],
  });
}

/** They show another laptop that a new key was made by a member. */
export const earlierKeys = (vault: Vault): string[] => JSON.parse(getSetting(vault, 'earlier_keys') ?? '[]');

export const noteEarlierKeys = (vault: Vault, keys: string[]) =>
  setSetting(vault, 'earlier_keys', JSON.stringify([...new Set([...earlierKeys(vault), ...keys])]));

/** It closes the circle. `amend` changes the new copy before its key is written. */
export async function encryptAnew(
  circle: Circle,
  key: CircleKey,
  amend: (next: Vault) => void,
  { onProgress }: Watch = {},
) {
  const [{ folder, vault }, old] = [circle, circle.circle.key];
  const [from, to] = [vaultFolder(folder, old), vaultFolder(folder, key)];
  const files = readdirSync(from, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && entry.name !== 'cache')
    .flatMap(({ name }) => vault.list(name));
  const total = files.reduce((sum, { size }) => sum + size, 0);
  removeOtherGenerations(circle);
  if (total > vault.spareBytes()) {
    const megabytes = Math.ceil((total - vault.spareBytes()) / 1e6);
    throw new Refusal('diskFull', `${folder}: a new key needs a second copy for a while. Free ${megabytes} MB`);
  }

  rmSync(to, { recursive: true, force: true });
  mkdirSync(to);
  copyFileSync(databasePath(from), databasePath(to));
  const copy = openDatabase(databasePath(to), { key: keyFor(old, 'database') });
  copy.exec(`PRAGMA rekey = "x'${keyFor(key, 'database').toString('hex')}'"`).close();
  {
    using next = openCircleVault(folder, key);
    let done = 0;
    for (const { name, size } of files) {
      using source = vault.read(name);
      next.write(name, chunks(source));
      done += size;
      onProgress?.({ task: 'Changing the key', done, total });
    }
    noteEarlierKeys(next, [old.key]);
    amend(next);
    await writeKey(folder, key, recipientsOf(next));
  }
  vault[Symbol.dispose]();
  rmSync(from, { recursive: true });
}

/** What a kill left of a change of key. Only neighbours of the folder in use can be that, and they are copies of it. */
export function removeOtherGenerations({ folder, circle }: Circle): void {
  for (const generation of [circle.key.generation - 1, circle.key.generation + 1]) {
    rmSync(join(circleFolder(folder, circle.id), `${generation}`), { recursive: true, force: true });
  }
}
