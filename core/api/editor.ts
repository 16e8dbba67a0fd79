/** One recording: its sound, its segments, and changes to them. */
import { Hono } from 'hono';
import { z } from 'zod';
import type { Backend } from '../app/backend.ts';
import { applyEdit, changeSchema } from '../editing/edits.ts';
import { changesSince, historyOf } from '../editing/transcript-view.ts';
import { step } from '../editing/undo.ts';
import { canDraft } from '../jobs/follow-ups.ts';
import { library } from '../library/library.ts';
import { copyFile, isPrepared, peaksFile } from '../listening/sound-cache.ts';
import { getRecording } from '../project/recordings.ts';
import { given, wholeNumber } from './given.ts';
import { sendRange } from './ranges.ts';

const editSchema = z.object({ id: z.uuid(), changes: z.array(changeSchema) });

export function editorRoutes(backend: Backend) {
  const vault = () => backend.workspace.project.vault;
  const recording = (id: string) => getRecording(vault(), id);
  return new Hono()
    .get('/recordings/:id', (c) => {
      const prepared = isPrepared(vault(), recording(c.req.param('id')));
      return c.json({ ...library(vault(), c.req.param('id'))[0]!, prepared });
    })
    .post('/recordings/:id/visit', given('json', z.object({ timed: z.boolean() })), async (c) => {
      const { workspace } = backend;
      await workspace
        .errand(
          { kind: 'visit', id: c.req.param('id'), timed: c.req.valid('json').timed && canDraft(workspace.project) },
          'visit',
        )
        .catch((error) => {
          if (error.name !== 'AbortError') throw error;
        });
      return c.json({});
    })
    .get('/recordings/:id/original', (c) =>
      sendRange(vault().read(recording(c.req.param('id')).file), c.req.header('range'), 'application/octet-stream'),
    )
    .get('/recordings/:id/sound', (c) =>
      sendRange(vault().read(copyFile(recording(c.req.param('id')))), c.req.header('range'), 'audio/wav'),
    )
    .get('/recordings/:id/peaks', (c) =>
      sendRange(vault().read(peaksFile(recording(c.req.param('id')))), undefined, 'application/octet-stream'),
    )
    .get('/recordings/:id/segments', given('query', z.object({ since: wholeNumber })), (c) =>
      c.json(changesSince(vault(), c.req.param('id'), c.req.valid('query').since)),
    )
    .post('/recordings/:id/edits', given('json', editSchema), (c) => {
      applyEdit(backend.workspace.project, c.req.param('id'), c.req.valid('json'), backend.author);
      backend.events.announce(`recording ${c.req.param('id')}`);
      return c.json({});
    })
    .post('/recordings/:id/steps', given('json', z.object({ direction: z.enum(['undo', 'redo']) })), (c) => {
      const changed = step(backend.workspace.project, c.req.param('id'), c.req.valid('json').direction, backend.author);
      backend.events.announce(`recording ${c.req.param('id')}`);
      return c.json({ changed });
    })
    .get('/segments/:id/history', (c) => c.json(historyOf(vault(), c.req.param('id'))))
    .get('/vocabulary', async (c) => c.json(await backend.workspace.errand({ kind: 'vocabulary' })));
}
