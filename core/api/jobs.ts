/** Background work: starting it, watching it, and what learning has come to. */
import { Hono } from 'hono';
import { z } from 'zod';
import type { Backend } from '../app/backend.ts';
import { formats } from '../formats/format-names.ts';
import { clearIncoming, receive } from '../import/incoming.ts';
import { redraft } from '../jobs/follow-ups.ts';
import { useVersion } from '../learning/models.ts';
import { learningStatus } from '../learning/readiness.ts';
import { bytesOf, given, wholeNumber } from './given.ts';

const strings = z.array(z.string());
const files = z.object({
  paths: strings.min(1),
  overrides: z
    .record(z.string(), z.object({ tiers: strings, translationTiers: strings, exact: z.boolean() }).partial())
    .optional(),
});
const jobSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('models'), from: z.string().optional() }),
  files.extend({ kind: z.literal('import') }),
  z.object({ kind: z.literal('learn') }),
  z.object({
    kind: z.literal('draft'),
    recordings: z.array(z.object({ id: z.uuid(), search: z.boolean() })),
    language: z.string().optional(),
  }),
  z.object({ kind: z.literal('export'), only: strings.optional(), format: z.enum(formats), folder: z.string() }),
  z.object({ kind: z.literal('erase'), id: z.uuid() }),
]);
const uploadSchema = z.object({ batch: z.uuid(), name: z.string(), offset: wholeNumber, modified: wholeNumber });

export function jobRoutes(backend: Backend) {
  return new Hono()
    .get('/jobs', (c) => c.json(backend.workspace.jobs.list()))
    .post('/jobs', given('json', jobSchema), (c) => {
      const task = c.req.valid('json');
      return c.json({
        id: backend.workspace.jobs.add(task.kind === 'import' ? { ...task, author: backend.author } : task),
      });
    })
    .post('/jobs/:id/retry', (c) => {
      const { jobs } = backend.workspace;
      const job = jobs.list().find(({ id }) => id === c.req.param('id'));
      if (job) jobs.add(job.task);
      return c.json({});
    })
    .delete('/jobs/:id', async (c) => {
      await backend.workspace.jobs.remove(c.req.param('id'));
      return c.json({});
    })
    .post('/uploads', given('query', uploadSchema), async (c) =>
      c.json({ folder: await receive(backend.workspace.project, c.req.valid('query'), await bytesOf(c)) }),
    )
    .post('/import/preview', given('json', files), async (c) =>
      c.json(await backend.workspace.errand({ kind: 'preview', ...c.req.valid('json') })),
    )
    .post('/import/abandon', given('json', files), (c) => {
      clearIncoming(backend.workspace.project, (batch) => c.req.valid('json').paths.includes(batch));
      return c.json({});
    })
    .get('/learning', (c) => c.json(learningStatus(backend.workspace.project)))
    .put('/learning/model', given('json', z.object({ version: z.number().int() })), (c) => {
      const { project, jobs } = backend.workspace;
      useVersion(project, c.req.valid('json').version);
      for (const task of redraft(project)) jobs.add(task);
      backend.events.announce('project');
      return c.json({});
    });
}
