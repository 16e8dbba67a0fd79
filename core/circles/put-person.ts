import { Refusal } from '../problem.ts';
import type { Access } from './access.ts';
import { enrol, findPerson, setRole } from './people.ts';
import type { Role } from './roles.ts';

/** A keeper adds someone, with a passphrase, or without one changes their role in the open vault. */
export async function putPerson(
  access: Access,
  person: { name: string; role: Role; passphrase?: string },
): Promise<void> {
  const { folder } = access.require(access.project, 'keeper');
  const { name, role, passphrase } = person;
  if (passphrase === undefined) return setRole(folder, name, role);
  if (findPerson(folder, name)) throw new Refusal('nameTaken', `${name}: someone here already has this name`);
  await enrol(folder, name, role, passphrase);
}
