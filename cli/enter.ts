/** Opens a project for a command, signing in where that is needed. */
import type { Command } from 'commander';
import type { Access } from '../core/circles/access.ts';
import type { Role } from '../core/circles/roles.ts';
import { canAsk, secret } from './ask.ts';
import { watch } from './terminal.ts';

export interface Who {
  as?: string;
  circle?: string;
}

export const withPerson = (command: Command) =>
  command.option('--as <name>', 'who is signing in; whoever has the passphrase, if not given');

export const withCircle = (command: Command, what: string) => withPerson(command).option('--circle <name>', what);

export interface Needs {
  /** The role that the command needs in the open vault. */
  role?: Role;
  /** Sign in `always`, or `gladly` where a passphrase is at hand, to reach circles too. */
  signIn?: 'always' | 'gladly';
  /** It moves recordings. */
  alone?: boolean;
}

export async function enter(folder: string, who: Who, needs: Needs = {}): Promise<Disposable & { access: Access }> {
  const { Access } = await import('../core/circles/access.ts');
  const { readPeople, signIn } = await import('../core/circles/people.ts');
  const { admit, settle } = await import('../core/circles/settle.ts');
  const { lockForWork } = await import('../core/project/locks.ts');
  using held = new DisposableStack();
  const access = held.use(new Access(folder));
  const isGlad =
    needs.signIn === 'gladly' && (canAsk() || !!process.env.VOICEKEEP_PASSPHRASE) && access.lockedCircles > 0;
  const lacksRole = !!needs.role && !access.may(access.project, needs.role) && readPeople(folder).length > 0;
  const must = needs.signIn === 'always' || who.circle !== undefined || who.as !== undefined || lacksRole;
  const passphrase =
    must || isGlad ? await secret('VOICEKEEP_PASSPHRASE', must ? 'Your passphrase:' : 'Your passphrase, or none:') : '';
  const person = must || passphrase ? await signIn(folder, who.as, passphrase) : undefined;
  held.use(lockForWork(folder, { alone: needs.alone }));
  if (person) await admit(access, person);
  else settle(access);
  for (const fault of access.faults) watch.onNotice?.(fault);
  const all = held.move();
  return { access, [Symbol.dispose]: () => all.dispose() };
}

/** The same, in the circle that was named, or else the open vault. */
export async function enterPlace(folder: string, who: Who, role: Role = 'listener') {
  using held = new DisposableStack();
  const { access } = held.use(await enter(folder, who, { role }));
  const project = access.place(who.circle, role);
  const all = held.move();
  return { access, project, [Symbol.dispose]: () => all.dispose() };
}
