/** Signing in, circles and their members, and moving recordings in and out of them. */
import { Hono } from 'hono';
import { z } from 'zod';
import type { Backend } from '../app/backend.ts';
import { confirmRecoveryKey, newRecoveryKey } from '../circles/keys.ts';
import { addMember, circleName, createCircle, listMembers, recover, setMemberRole } from '../circles/members.ts';
import { changePassphrase, enrol, readPeople, signIn } from '../circles/people.ts';
import { putPerson } from '../circles/put-person.ts';
import { checkKeyChange } from '../circles/rekey.ts';
import { roles } from '../circles/roles.ts';
import { listHolds } from '../guardianship/held-recordings.ts';
import { speakerName as name } from '../library/details.ts';
import { Refusal } from '../problem.ts';
import { given } from './given.ts';

const passphrase = z.string().max(1000);
const credentials = z.object({ name, passphrase });
const person = z.object({
  name,
  role: z.enum(roles),
  passphrase: passphrase.optional(),
  forgotten: z.boolean().optional(),
});
const recovery = z.object({ shown: passphrase, typed: passphrase });
const passage = z.object({ start: z.number(), end: z.number() });

export function circleRoutes(backend: Backend) {
  const access = () => backend.workspace.access;
  const folder = () => backend.workspace.project.folder;
  return new Hono()
    .post('/unlock', given('json', credentials), async (c) => {
      const { name, passphrase } = c.req.valid('json');
      await backend.workspace.unlock(await signIn(folder(), name, passphrase));
      return c.json({});
    })
    .post('/lock', (c) => {
      backend.workspace.lock();
      return c.json({});
    })
    .post('/activity', (c) => {
      backend.current?.autoLock.stir();
      return c.json({});
    })
    .post('/recover', given('json', credentials.extend({ recoveryKey: passphrase })), async (c) => {
      const { name, passphrase, recoveryKey } = c.req.valid('json');
      await backend.workspace.unlock(
        await backend.workspace.quietly(() => recover(folder(), recoveryKey, name, passphrase)),
      );
      return c.json({});
    })
    .put('/passphrase', given('json', z.object({ old: passphrase, next: passphrase })), async (c) => {
      await changePassphrase(folder(), access().name, c.req.valid('json').old, c.req.valid('json').next);
      return c.json({});
    })
    .put('/people', given('json', person), async (c) => {
      await putPerson(access(), c.req.valid('json'));
      return c.json({});
    })
    .post('/recovery-keys', async (c) => c.json({ key: await newRecoveryKey() }))
    .get('/circles', (c) =>
      c.json(
        access().circles.map((place) => ({
          id: place.circle.id,
          members: listMembers(place.vault),
          holds: access().may(place, 'keeper') ? listHolds(place.vault) : [],
        })),
      ),
    )
    .post('/circles', given('json', z.object({ name, recovery, first: credentials.optional() })), async (c) => {
      const { name, recovery, first } = c.req.valid('json');
      await confirmRecoveryKey(recovery.shown, recovery.typed);
      circleName(access(), name);
      if (first && !readPeople(folder()).length) {
        await backend.workspace.unlock(await enrol(folder(), first.name, 'keeper', first.passphrase));
      }
      const id = await createCircle(access(), name, recovery.typed);
      backend.events.announce('all');
      return c.json({ id });
    })
    .put('/circles/:id/members', given('json', person), async (c) => {
      const [{ name, role, passphrase, forgotten }, circle] = [
        c.req.valid('json'),
        access().circle(c.req.param('id'), 'keeper'),
      ];
      if (passphrase === undefined) setMemberRole(access(), circle, name, role);
      else
        await backend.workspace.quietly(() =>
          addMember(access(), access().circle(circle.circle.id), { name, role, passphrase, forgotten }),
        );
      return c.json({});
    })
    .post('/circles/:id/key', given('json', z.object({ without: name, recovery }).partial()), async (c) => {
      const [{ without, recovery }, place] = [c.req.valid('json'), access().circle(c.req.param('id'), 'keeper')];
      if (recovery) await confirmRecoveryKey(recovery.shown, recovery.typed);
      checkKeyChange(place, { without });
      await backend.workspace.rekey({ kind: 'rekey', circle: place.circle.id, without, recoveryKey: recovery?.typed });
      return c.json({});
    })
    .post(
      '/recordings/:id/restrict',
      given('json', z.object({ circle: z.string(), passage: passage.optional() })),
      async (c) => {
        access().holding(c.req.param('id'), 'worker');
        return c.json(
          await backend.workspace.alone({ kind: 'restrict', id: c.req.param('id'), ...c.req.valid('json') }),
        );
      },
    )
    .post('/recordings/:id/release', async (c) => {
      if (!access().holding(c.req.param('id'), 'keeper').circle)
        throw new Refusal('gone', 'this recording is already open');
      return c.json(await backend.workspace.alone({ kind: 'release', id: c.req.param('id') }));
    });
}
