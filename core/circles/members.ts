/** Making a circle, and who belongs to it. The list that counts is inside the circle, where nobody else can add to it. */
import { randomUUID } from 'node:crypto';
import { appendLog } from '../guardianship/log.ts';
import { speakerName } from '../library/details.ts';
import { followRenames } from '../library/speakers.ts';
import { Problem, Refusal } from '../problem.ts';
import { column, getSetting, setSetting, type Vault } from '../project/vault.ts';
import { Access, type Circle, type Pass, passFor } from './access.ts';
import { openCircleVault } from './circle-vault.ts';
import { keysFor, newSecret, readRecoveryKey, writeKey } from './keys.ts';
import { enrol, findPerson, type SignedIn, sameName, signIn } from './people.ts';
import type { Role } from './roles.ts';

export function listMembers({ db }: Vault): { name: string; role: Role }[] {
  return db.prepare<[], { name: string; role: Role }>('SELECT name, role FROM members ORDER BY name').all();
}

export const recipientsOf = (vault: Vault) => [
  getSetting(vault, 'recovery')!,
  ...column(vault, 'SELECT recipient FROM members'),
];

function putMember({ db }: Vault, { name, recipient }: Pass['person'], role: Role): void {
  db.prepare('INSERT OR REPLACE INTO members VALUES (?, ?, ?)').run(name, recipient, role);
}

export function circleName(access: Access, given: string): string {
  const { data: name } = speakerName.safeParse(given);
  if (!name) throw new Problem("a circle's name needs 1 to 200 letters");
  if (access.circles.some(({ circle }) => sameName(circle.name, name))) {
    throw new Refusal('nameTaken', `${name}: you already belong to a circle of this name`);
  }
  return name;
}

/** Whoever makes it is its keeper. `recoveryKey` is what they typed back from paper. */
export async function createCircle(access: Access, given: string, recoveryKey: string): Promise<string> {
  const { folder } = access.require(access.project, 'worker');
  if (!access.pass) throw new Refusal('locked', `${folder}: sign in first`);
  const { person, keys } = access.pass;
  const [name, recovery] = [circleName(access, given), await readRecoveryKey(recoveryKey)];
  const key = { id: randomUUID(), generation: 1, key: newSecret(), names: newSecret() };
  {
    using vault = openCircleVault(folder, key, { create: true });
    vault.db.transaction(() => {
      setSetting(vault, 'name', name);
      setSetting(vault, 'recovery', recovery.recipient);
      putMember(vault, person, 'keeper');
    })();
    followRenames({ ...access.project, vault });
    await writeKey(folder, key, recipientsOf(vault));
  }
  if (!(await keysFor(folder, recovery.identity)).some(({ id }) => id === key.id)) {
    throw new Problem(`${folder}: the new circle could not be read back. Check the disk`);
  }
  access.present({ person, keys: [...keys, key] });
  return key.id;
}

export interface NewMember {
  name: string;
  role: Role;
  /** Their own, typed by them: a key taken from the list of people could have been swapped by anyone. */
  passphrase: string;
  /** They have forgotten their old one, and this replaces it for this circle. */
  forgotten?: boolean;
}

export async function addMember(access: Access, circle: Circle, member: NewMember): Promise<void> {
  const { folder, vault } = access.require(circle, 'keeper');
  const { name, role, passphrase, forgotten } = member;
  const known = findPerson(folder, name);
  // A new passphrase also signs in to the open vault, so it must not give a role that its giver lacks.
  if (known && forgotten) access.require(access.project, known.role);
  const person =
    known && !forgotten
      ? await signIn(folder, name, passphrase)
      : await enrol(folder, name, role === 'keeper' ? 'worker' : role, passphrase);
  changeMembers(vault, () => {
    putMember(vault, person, role);
    appendLog(circle, { kind: 'member', by: access.name, to: person.name, role });
  });
  await writeKey(folder, circle.circle.key, recipientsOf(vault));
}

export function memberCalled({ vault, circle }: Circle, wanted: string): string {
  const member = listMembers(vault).find(({ name }) => sameName(name, wanted));
  if (!member) throw new Problem(`${circle.name}: no member is called ${wanted}`);
  return member.name;
}

export function setMemberRole(access: Access, circle: Circle, name: string, role: Role): void {
  const { vault } = access.require(circle, 'keeper');
  const to = memberCalled(circle, name);
  changeMembers(vault, () => {
    vault.db.prepare('UPDATE members SET role = ? WHERE name = ?').run(role, to);
    appendLog(circle, { kind: 'member', by: access.name, to, role });
  });
}

export function requireKeeper(members: { role: Role }[]): void {
  if (members.some(({ role }) => role === 'keeper')) return;
  throw new Refusal('lastKeeper', 'a circle needs a keeper. Make someone else one first');
}

function changeMembers(vault: Vault, change: () => void): void {
  vault.db
    .transaction(() => {
      change();
      requireKeeper(listMembers(vault));
    })
    .immediate();
}

/** Makes someone a keeper of the circle that a recovery key opens. A passphrase that is not yet theirs becomes so. */
export async function recover(
  folder: string,
  recoveryKey: string,
  name: string,
  passphrase: string,
): Promise<SignedIn> {
  const recovery = await readRecoveryKey(recoveryKey);
  using access = new Access(folder, await passFor(folder, { name, ...recovery }));
  if (!access.circles.length) {
    throw new Refusal('wrongKey', access.faults[0] ?? `${folder}: this recovery key opens no circle here`);
  }
  const wasMember = access.circles.some(({ vault }) => listMembers(vault).some((own) => sameName(own.name, name)));
  const signedIn = findPerson(folder, name)
    ? await signIn(folder, name, passphrase).catch(() => {
        if (!wasMember)
          throw new Refusal('nameTaken', `${name}: someone outside this circle has this name. Use another`);
      })
    : undefined;
  const person = signedIn ?? (await enrol(folder, name, 'worker', passphrase));
  for (const circle of access.circles) {
    changeMembers(circle.vault, () => {
      putMember(circle.vault, person, 'keeper');
      appendLog(circle, { kind: 'recovered', by: person.name });
    });
    await writeKey(folder, circle.circle.key, recipientsOf(circle.vault));
  }
  return person;
}
