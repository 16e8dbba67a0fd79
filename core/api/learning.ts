/** What learning has come to: its status, the data check, the report, the spelling and the devices. */
import { Hono } from 'hono';
import { z } from 'zod';
import type { Backend } from '../app/backend.ts';
import { describeDevices } from '../devices/trials.ts';
import { redraft } from '../jobs/follow-ups.ts';
import { useVersion } from '../learning/models.ts';
import { learningStatus } from '../learning/readiness.ts';
import { mostTableBytes, readRuleTable } from '../spelling/read-table.ts';
import { spellingChanges } from '../spelling/spellings.ts';
import { changeSpelling } from '../spelling/stored.ts';
import { attached, circle, given, inCircle } from './given.ts';

const ruleFile = attached.extend({ content: z.base64().max((mostTableBytes * 4) / 3) });

export function learningRoutes(backend: Backend) {
  const place = (query: { circle?: string }) => backend.workspace.access.place(query.circle);
  return new Hono()
    .get('/learning', inCircle, (c) => c.json(learningStatus(place(c.req.valid('query')))))
    .get('/learning/next', inCircle, async (c) =>
      c.json(await backend.workspace.errand({ kind: 'worthCorrecting' }, { place: place(c.req.valid('query')) })),
    )
    .get('/learning/findings', inCircle, async (c) =>
      c.json(await backend.workspace.errand({ kind: 'findings' }, { place: place(c.req.valid('query')) })),
    )
    .get('/learning/report', given('query', z.object({ circle, spelling: z.string().optional() })), async (c) => {
      const query = c.req.valid('query');
      return c.json(
        await backend.workspace.errand(
          { kind: 'report', spelling: query.spelling },
          { slot: 'report', place: place(query) },
        ),
      );
    })
    .put('/learning/model', given('json', z.object({ version: z.number().int(), circle })), (c) => {
      const own = backend.workspace.access.place(c.req.valid('json').circle, 'worker');
      useVersion(own, c.req.valid('json').version);
      for (const task of redraft(own)) backend.workspace.jobs.add(task, own);
      backend.events.announce('project');
      return c.json({});
    })
    .get('/spelling/survey', inCircle, async (c) =>
      c.json(await backend.workspace.errand({ kind: 'surveySpelling' }, { place: place(c.req.valid('query')) })),
    )
    .patch('/spelling', given('json', spellingChanges), (c) => {
      changeSpelling(backend.workspace.access.place(undefined, 'worker'), c.req.valid('json'));
      backend.events.announce('project');
      return c.json({});
    })
    .post('/spelling/rules', given('json', ruleFile), (c) => {
      const { name, content } = c.req.valid('json');
      return c.json({ rules: readRuleTable(name, Buffer.from(content, 'base64')) });
    })
    .get('/devices', (c) => c.json(describeDevices()));
}
