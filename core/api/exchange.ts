/** Exchanging work with other laptops. */
import { Hono } from 'hono';
import { z } from 'zod';
import type { Backend } from '../app/backend.ts';
import { newProjectFolder } from '../app/places.ts';
import { chooseVersion } from '../exchange/rivals.ts';
import { joinProject } from '../exchange/stick.ts';
import { redraft } from '../jobs/follow-ups.ts';
import { attached, circle, given, path } from './given.ts';

const credentials = z.object({ name: z.string().max(200), passphrase: z.string().max(1000) });
const request = z.object({ stick: path, only: z.array(z.string()).optional(), credentials: credentials.optional() });

export function exchangeRoutes(backend: Backend) {
  return new Hono()
    .post('/exchange', given('json', request), async (c) =>
      c.json(await backend.workspace.exchange(c.req.valid('json'))),
    )
    .post('/exchange/join', given('json', z.object({ stick: path, place: path })), async (c) => {
      const { stick, place } = c.req.valid('json');
      await backend.open(joinProject(stick, (language) => newProjectFolder(place, language)));
      return c.json(await backend.workspace.exchange({ stick }));
    })
    .get('/exchange/rivals', async (c) => c.json(await backend.workspace.errand({ kind: 'rivals' })))
    .put('/recordings/:id/choice', given('json', z.object({ revision: z.string() })), (c) => {
      const id = chooseVersion(
        backend.workspace.access.holding(c.req.param('id'), 'worker'),
        c.req.valid('json').revision,
        backend.author,
      );
      backend.events.announce(`recording ${id}`);
      return c.json({});
    })
    .post('/learning/models', given('json', attached.extend({ circle })), async (c) => {
      const { circle: own, ...file } = c.req.valid('json');
      const place = backend.workspace.access.place(own, 'worker');
      const result = await backend.workspace.errand({ kind: 'receiveModel', ...file }, { place });
      for (const task of redraft(place)) backend.workspace.jobs.add(task, place);
      return c.json(result);
    });
}
