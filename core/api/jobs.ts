/** Background work: starting it and watching it. */
import { Hono } from 'hono';
import { z } from 'zod';
import type { Backend } from '../app/backend.ts';
import { trialKinds } from '../evaluation/trial-results.ts';
import { formats } from '../formats/format-names.ts';
import { requestSchema, review } from '../guardianship/gate.ts';
import { clearUploads, receive } from '../import/uploads.ts';
import type { JobTask } from '../jobs/queue.ts';
import { type LessonKind, lessonKinds, papers } from '../lessons/kinds.ts';
import { Problem } from '../problem.ts';
import { mostScriptBytes } from '../reading/script.ts';
import { attached, bytesOf, circle, given, path, wholeNumber } from './given.ts';

const spelling = z.string().optional();
const locale = z.enum(['en', 'fr', 'es']);
const teaching = z.object({ circle, locale, to: z.string().trim().min(1).max(500), folder: path });
const strings = z.array(z.string());
const files = z.object({
  circle,
  paths: strings.min(1),
  overrides: z
    .record(z.string(), z.object({ tiers: strings, translationTiers: strings, exact: z.boolean() }).partial())
    .optional(),
});
const jobSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('models'), from: z.string().optional(), deep: z.boolean().optional() }),
  files.extend({ kind: z.literal('import') }),
  z.object({ kind: z.literal('learn'), circle, hours: z.number().positive().max(168).optional() }),
  z.object({ kind: z.literal('dataCheck'), circle }),
  z.object({ kind: z.literal('trials'), circle, trial: z.enum(trialKinds) }),
  z.object({ kind: z.literal('tryDevices') }),
  z.object({ kind: z.literal('saveReport'), circle, folder: path, spelling, locale }),
  z.object({
    kind: z.literal('draft'),
    recordings: z.array(z.object({ id: z.uuid(), search: z.boolean() })),
    language: z.string().optional(),
  }),
  requestSchema.extend({ kind: z.literal('export'), format: z.enum(formats), folder: z.string(), spelling }),
  requestSchema.extend({ kind: z.literal('deposit'), collection: z.string(), folder: path }),
  requestSchema.extend({ kind: z.literal('dataset'), folder: path, spelling }),
  teaching.extend({ kind: z.literal('dictionary') }),
  teaching.extend({
    kind: z.literal('lesson'),
    id: z.uuid(),
    lesson: z.enum(Object.keys(lessonKinds) as LessonKind[]),
    format: z.enum(Object.values(lessonKinds).flat()),
    paper: z.enum(papers),
    drafts: z.boolean(),
    spelling,
  }),
  z.object({
    kind: z.literal('align'),
    id: z.uuid(),
    text: z.string().max(mostScriptBytes),
    list: attached.optional(),
  }),
  z.object({ kind: z.literal('listen'), circle }),
  z.object({ kind: z.literal('timeWords'), circle }),
  z.object({ kind: z.literal('backup'), folder: path }),
]);
const uploadSchema = z.object({
  batch: z.uuid(),
  name: z.string(),
  offset: wholeNumber,
  modified: wholeNumber,
  circle,
});

export function jobRoutes(backend: Backend) {
  const access = () => backend.workspace.access;
  const placeFor = (task: JobTask, circle?: string) =>
    access().place(circle, ['backup', 'listen'].includes(task.kind) ? 'listener' : 'worker');
  function start(task: JobTask, circle: string | undefined): string {
    if (task.kind === 'export') review(access(), task);
    return backend.workspace.jobs.add(task, placeFor(task, circle));
  }
  const findJob = (id: string) => backend.workspace.jobs.list().find((job) => job.id === id);
  return new Hono()
    .get('/jobs', (c) => c.json(backend.workspace.jobs.list()))
    .post('/jobs', given('json', jobSchema), (c) => {
      const task = c.req.valid('json');
      const named = task.kind === 'draft' ? task.recordings : 'id' in task ? [task] : [];
      const homes = named.map(({ id }) => access().holding(id).circle?.id);
      const circle = 'circle' in task ? task.circle : homes[0];
      if (homes.some((home) => home !== circle)) throw new Problem('these recordings are in different vaults');
      return c.json({
        id: start(task.kind === 'import' || task.kind === 'align' ? { ...task, author: backend.author } : task, circle),
      });
    })
    .post('/jobs/:id/retry', (c) => {
      const job = findJob(c.req.param('id'));
      if (job) start(job.task, job.circle);
      return c.json({});
    })
    .delete('/jobs/:id', async (c) => {
      const job = findJob(c.req.param('id'));
      if (job) placeFor(job.task, job.circle);
      await backend.workspace.jobs.remove(c.req.param('id'));
      return c.json({});
    })
    .post('/uploads', given('query', uploadSchema), async (c) => {
      const [{ circle, ...upload }, bytes] = [c.req.valid('query'), await bytesOf(c)];
      return c.json({ folder: await receive(access().place(circle, 'worker').vault, upload, bytes) });
    })
    .post('/import/preview', given('json', files), async (c) => {
      const { paths, circle } = c.req.valid('json');
      return c.json(
        await backend.workspace.errand({ kind: 'preview', paths }, { place: access().place(circle, 'worker') }),
      );
    })
    .post('/import/abandon', given('json', files), (c) => {
      const { paths, circle } = c.req.valid('json');
      clearUploads(access().place(circle, 'worker').vault, (batch) => paths.includes(batch));
      return c.json({});
    });
}
