/** Who can sign in, and who belongs to each circle. */
import { readFileSync } from 'node:fs';
import { writeWholeFile } from '../../native-models/whole-file.ts';
import type { Circle } from '../circles/access.ts';
import { openCircleVault } from '../circles/circle-vault.ts';
import { keyPath, writeKey } from '../circles/keys.ts';
import { recipientsOf } from '../circles/members.ts';
import { readPeople, sameName } from '../circles/people.ts';
import { earlierKeys, encryptAnew, noteEarlierKeys } from '../circles/rekey.ts';
import { followRenames } from '../library/speakers.ts';
import { peoplePath } from '../project/folder.ts';
import type { Project } from '../project/project.ts';
import { getSetting, setSetting, type Vault } from '../project/vault.ts';
import { mergeTable } from './details.ts';
import { insertRows, rowsOf } from './rows.ts';
import { mergeRegisters, Stamps } from './stamps.ts';

/** An identity that is lost could lose a circle, so one goes only where a laptop that had it has replaced it. */
export function mergePeople(from: Project, to: Project): void {
  const [theirs, people] = [readPeople(from.folder), readPeople(to.folder)];
  const before = JSON.stringify(people);
  const owners = new Map(
    [...theirs, ...people].flatMap(({ name, identities }) => identities.map((key) => [key, name])),
  );
  const named = (name: string) => people.find((own) => sameName(own.name, name));
  for (const person of theirs) if (!named(person.name)) people.push({ ...person });
  const roles = ({ folder }: Project) =>
    readPeople(folder).map(({ name, role }) => ({
      key: `role ${name.trim().normalize().toLowerCase()}`,
      value: role,
      name,
    }));
  const identities = (place: Project) => {
    const [here, stamps] = [readPeople(place.folder), new Stamps(place)];
    return [...owners].flatMap(([key, name]) => {
      // Where the person is missing, their file was lost: nothing has been replaced.
      const has = here.find((own) => sameName(own.name, name))?.identities.includes(key);
      return has || (has === false && stamps.get(key)) ? { key, value: has } : [];
    });
  };
  // The stamps are kept only if the file was written.
  to.vault.db
    .transaction(() => {
      mergeRegisters(from, to, roles, ({ name, value }) => Object.assign(named(name)!, { role: value }));
      mergeRegisters(from, to, identities, ({ key, value }) => {
        for (const person of people) person.identities = person.identities.filter((own) => own !== key);
        if (value) named(owners.get(key)!)!.identities.unshift(key);
      });
      if (JSON.stringify(people) !== before)
        writeWholeFile(peoplePath(to.folder), [`${JSON.stringify(people, null, 2)}\n`]);
    })
    .immediate();
}

function takeMembers(from: Vault, to: Vault): void {
  to.db.transaction(() => {
    for (const name of ['name', 'recovery'] as const) setSetting(to, name, getSetting(from, name));
    noteEarlierKeys(to, earlierKeys(from));
    to.db.exec('DELETE FROM members');
    insertRows(to, 'members', rowsOf(from, 'SELECT * FROM members'));
  })();
}

/** Where the target lacks the circle. Its key is written last. */
export function startCircle(from: Circle, to: Project): void {
  const { key } = from.circle;
  using vault = openCircleVault(to.folder, key, { create: true });
  takeMembers(from.vault, vault);
  followRenames({ ...to, vault });
  writeWholeFile(keyPath(to.folder, key.id), [readFileSync(keyPath(from.folder, key.id))]);
}

/** Where the target has it under an earlier key, which a member who has since been removed still holds. */
export async function catchUp(from: Circle, to: Circle): Promise<void> {
  noteEarlierKeys(from.vault, [to.circle.key.key]);
  await encryptAnew(to, from.circle.key, (next) => takeMembers(from.vault, next));
}

/** A laptop takes a new key only from someone who held its present one. Otherwise a forged circle could empty it. */
export const mayReplaceKey = (from: Circle, to: Circle, isStick: boolean) =>
  from.circle.key.names === to.circle.key.names && (isStick || earlierKeys(from.vault).includes(to.circle.key.key));

export async function mergeMembers(from: Circle, to: Circle): Promise<void> {
  const before = `${recipientsOf(to.vault)}`;
  mergeTable(from, to, 'members', 'name');
  if (`${recipientsOf(to.vault)}` !== before) await writeKey(to.folder, to.circle.key, recipientsOf(to.vault));
}
