/** The people who can sign in. Each has an age identity, kept under their passphrase. */
import { existsSync, readFileSync } from 'node:fs';
import { z } from 'zod';
import { writeWholeFile } from '../../native-models/whole-file.ts';
import { speakerName } from '../library/details.ts';
import { Problem, Refusal } from '../problem.ts';
import { openVaultPath, peoplePath } from '../project/folder.ts';
import { loginName } from '../project/segments.ts';
import { requirePluggedIn } from '../removable.ts';
import { age } from './keys.ts';
import { type Role, roles, shortestPassphrase } from './roles.ts';

const peopleSchema = z.array(
  z.object({
    name: z.string(),
    role: z.enum(roles),
    /** Newest first. Recovering one circle adds an identity, and must not lose the way into others. */
    identities: z.array(z.base64()),
  }),
);
type Person = z.infer<typeof peopleSchema>[number];

export interface SignedIn {
  name: string;
  identity: string;
  recipient: string;
}

/** scrypt's cost is 2 to this power: 128 MB, and under a second. */
const workFactor = 17;

export const sameName = (a: string, b: string) =>
  a.trim().normalize().toLowerCase() === b.trim().normalize().toLowerCase();

export function readPeople(folder: string): Person[] {
  if (!existsSync(peoplePath(folder))) {
    requirePluggedIn(openVaultPath(folder));
    return [];
  }
  const text = new TextDecoder().decode(readFileSync(peoplePath(folder)));
  try {
    return peopleSchema.parse(JSON.parse(text));
  } catch {
    throw new Problem(
      `${peoplePath(folder)}: this file is damaged. Restore it from a backup, or remove it and use the recovery keys`,
    );
  }
}

export const findPerson = (folder: string, name: string) => readPeople(folder).find((own) => sameName(own.name, name));

function savePerson(folder: string, person: Person): void {
  const people = readPeople(folder);
  const at = people.findIndex(({ name }) => name === person.name);
  const changed = at < 0 ? [...people, person] : people.with(at, person);
  if (!changed.some(({ role }) => role === 'keeper')) {
    throw new Refusal('lastKeeper', `${folder}: a project needs a keeper. Make someone else one first`);
  }
  writeWholeFile(peoplePath(folder), [`${JSON.stringify(changed, null, 2)}\n`]);
}

/** Keyboards compose the same letter in different ways. */
const typed = (passphrase: string) => passphrase.normalize('NFKC');

async function underPassphrase(identity: string, passphrase: string): Promise<string> {
  if ([...typed(passphrase)].length < shortestPassphrase) {
    throw new Refusal('shortPassphrase', `a passphrase needs ${shortestPassphrase} letters or more. Use several words`);
  }
  const encrypter = new (await age()).Encrypter();
  encrypter.setPassphrase(typed(passphrase));
  encrypter.setScryptWorkFactor(workFactor);
  return Buffer.from(await encrypter.encrypt(identity)).toString('base64');
}

/** Gives a person, new or known, a new identity. The first person is a keeper, and a known one keeps their role. */
export async function enrol(folder: string, given: string, role: Role, passphrase: string): Promise<SignedIn> {
  const { data: name } = speakerName.safeParse(given);
  if (!name) throw new Problem("a person's name needs 1 to 200 letters");
  const identity = await (await age()).generateX25519Identity();
  const locked = await underPassphrase(identity, passphrase);
  const person = findPerson(folder, name) ?? {
    name,
    role: readPeople(folder).length ? role : 'keeper',
    identities: [],
  };
  savePerson(folder, { ...person, identities: [locked, ...person.identities] });
  return { name: person.name, identity, recipient: await (await age()).identityToRecipient(identity) };
}

/** Without a name, everyone is tried. */
export async function signIn(folder: string, name: string | undefined, passphrase: string) {
  const decrypter = new (await age()).Decrypter();
  decrypter.addPassphrase(typed(passphrase));
  const people = readPeople(folder).filter((person) => name === undefined || sameName(person.name, name));
  if (!people.length) throw new Problem(`${folder}: nobody ${name ? `called ${name} ` : ''}can sign in here`);
  for (const person of people.toSorted((a, b) => +sameName(b.name, loginName()) - +sameName(a.name, loginName()))) {
    for (const locked of person.identities) {
      const identity = await decrypter.decrypt(Buffer.from(locked, 'base64'), 'text').catch(() => undefined);
      if (!identity) continue;
      return { name: person.name, identity, recipient: await (await age()).identityToRecipient(identity), locked };
    }
  }
  throw new Refusal('wrongPassphrase', `${folder}: that is not the passphrase${name ? ` of ${name}` : ''}`);
}

export async function changePassphrase(folder: string, name: string | undefined, old: string, next: string) {
  const signedIn = await signIn(folder, name, old);
  const locked = await underPassphrase(signedIn.identity, next);
  const person = findPerson(folder, signedIn.name)!;
  savePerson(folder, {
    ...person,
    identities: [locked, ...person.identities.filter((own) => own !== signedIn.locked)],
  });
}

export function setRole(folder: string, name: string, role: Role): void {
  const person = findPerson(folder, name);
  if (!person) throw new Problem(`${folder}: nobody is called ${name} here`);
  savePerson(folder, { ...person, role });
}
