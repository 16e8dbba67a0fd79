/** A circle's key, kept as an age file addressed to each member and to the recovery key. It names none of them. */
import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { writeWholeFile } from '../../native-models/whole-file.ts';
import { Refusal } from '../problem.ts';
import { circlesPath } from '../project/folder.ts';

const secret = z.hex().length(64);
const keySchema = z.object({
  id: z.uuid(),
  /** Counts the keys that the circle has had. Each has a folder of its own. */
  generation: z.number().int().positive(),
  key: secret,
  /** Hides files' names. It outlasts a change of key. */
  names: secret,
});
export type CircleKey = z.infer<typeof keySchema>;

export const age = () => import('age-encryption');
export const newSecret = () => randomBytes(32).toString('hex');

export const circleFolder = (project: string, id: string) => join(circlesPath(project), id);
export const keyPath = (project: string, id: string) => join(circleFolder(project, id), 'key.age');
export const vaultFolder = (project: string, { id, generation }: CircleKey) =>
  join(circleFolder(project, id), `${generation}`);

export function circleFolders(project: string): string[] {
  const names = existsSync(circlesPath(project)) ? readdirSync(circlesPath(project)) : [];
  return names.filter((name) => z.uuid().safeParse(name).success).sort();
}

/** The key is written last, so a folder without one was never a circle, or has been damaged. */
export const circleIds = (project: string) => circleFolders(project).filter((id) => existsSync(keyPath(project, id)));

export async function writeKey(project: string, key: CircleKey, recipients: string[]): Promise<void> {
  const encrypter = new (await age()).Encrypter();
  for (const recipient of new Set(recipients)) encrypter.addRecipient(recipient);
  writeWholeFile(keyPath(project, key.id), [await encrypter.encrypt(JSON.stringify(key))]);
}

/** The keys of the circles that this identity opens. */
export async function keysFor(project: string, identity: string): Promise<CircleKey[]> {
  const decrypter = new (await age()).Decrypter();
  decrypter.addIdentity(identity);
  const keys = [];
  for (const id of circleIds(project)) {
    const text = await decrypter.decrypt(readFileSync(keyPath(project, id)), 'text').catch(() => undefined);
    if (text) keys.push(keySchema.parse({ ...JSON.parse(text), id }));
  }
  return keys;
}

const prefix = 'AGE-SECRET-KEY-1';

/** An age identity, without its fixed beginning and in groups, for paper. */
export async function newRecoveryKey(): Promise<string> {
  const identity = await (await age()).generateX25519Identity();
  return identity.slice(prefix.length).replace(/.{5}(?=.)/g, '$& ');
}

/** As a person types it. Its alphabet has no O, I, 1 or B, and it ends in a checksum. */
export async function readRecoveryKey(typed: string): Promise<{ identity: string; recipient: string }> {
  const lookalikes: Record<string, string> = { O: '0', I: 'L', 1: 'L', B: '8' };
  const letters = typed
    .normalize('NFKC')
    .toUpperCase()
    .replace(/[^A-Z\d]/g, '')
    .replace(/^AGESECRETKEY1/, '');
  const identity = prefix + letters.replace(/[OI1B]/g, (letter) => lookalikes[letter]!);
  try {
    return { identity, recipient: await (await age()).identityToRecipient(identity) };
  } catch {
    throw new Refusal('wrongKey', 'this is not a recovery key. Check each of its 58 letters and digits');
  }
}

export async function confirmRecoveryKey(shown: string, typed: string): Promise<void> {
  if ((await readRecoveryKey(typed)).identity === (await readRecoveryKey(shown)).identity) return;
  throw new Refusal('wrongKey', 'this is not the recovery key that was shown');
}
