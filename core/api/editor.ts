/** One recording: its sound, its segments, and changes to them. */
import { Hono } from 'hono';
import { z } from 'zod';
import type { Backend } from '../app/backend.ts';
import { applyEdit, changeSchema } from '../editing/edits.ts';
import { changesSince, historyOf } from '../editing/transcript-view.ts';
import { step } from '../editing/undo.ts';
import { requireHearable } from '../guardianship/protocols.ts';
import { canDraft } from '../jobs/follow-ups.ts';
import { modelInUse } from '../learning/models.ts';
import { wholeLibrary } from '../library/library.ts';
import { copyFile, isPrepared, peaksFile } from '../listening/sound-cache.ts';
import { getRecording, type Recording } from '../project/recordings.ts';
import { segmentReader } from '../project/segments.ts';
import { nameVoice } from '../voices/name.ts';
import { given, wholeNumber } from './given.ts';
import { sendRange } from './ranges.ts';

const editSchema = z.object({ id: z.uuid(), changes: z.array(changeSchema) });
const namingSchema = z.object({ number: z.int(), speaker: changeSchema.shape.speaker.unwrap() });

export function editorRoutes(backend: Backend) {
  const access = () => backend.workspace.access;
  const hearable = (id: string) => requireHearable(access().holding(id), id);
  function open(id: string, file: (recording: Recording) => string) {
    const { vault } = hearable(id);
    return vault.read(file(getRecording(vault, id)));
  }
  return new Hono()
    .get('/recordings/:id', (c) => {
      const id = c.req.param('id');
      const place = access().holding(id);
      const prepared = isPrepared(place.vault, getRecording(place.vault, id));
      return c.json({ ...wholeLibrary(access(), id)[0]!, prepared, canDraft: canDraft(place) });
    })
    .post('/recordings/:id/visit', given('json', z.object({ timed: z.boolean() })), async (c) => {
      const place = hearable(c.req.param('id'));
      const task = {
        kind: 'visit',
        id: c.req.param('id'),
        timed: c.req.valid('json').timed && canDraft(place) && !!modelInUse(place),
      } as const;
      if (!task.timed && isPrepared(place.vault, getRecording(place.vault, task.id))) return c.json({});
      await backend.workspace.errand(task, { slot: 'visit', place }).catch((error) => {
        if (error.name !== 'AbortError') throw error;
      });
      return c.json({});
    })
    .get('/recordings/:id/original', (c) =>
      sendRange(
        open(c.req.param('id'), ({ file }) => file),
        c.req.header('range'),
        'application/octet-stream',
      ),
    )
    .get('/recordings/:id/sound', (c) =>
      sendRange(open(c.req.param('id'), copyFile), c.req.header('range'), 'audio/wav'),
    )
    .get('/recordings/:id/peaks', (c) =>
      sendRange(open(c.req.param('id'), peaksFile), undefined, 'application/octet-stream'),
    )
    .get('/recordings/:id/segments', given('query', z.object({ since: wholeNumber })), (c) =>
      c.json(changesSince(hearable(c.req.param('id')).vault, c.req.param('id'), c.req.valid('query').since)),
    )
    .post('/recordings/:id/edits', given('json', editSchema), (c) => {
      applyEdit(access().holding(c.req.param('id'), 'worker'), c.req.param('id'), c.req.valid('json'), backend.author);
      backend.events.announce(`recording ${c.req.param('id')}`);
      return c.json({});
    })
    .post('/recordings/:id/steps', given('json', z.object({ direction: z.enum(['undo', 'redo']) })), (c) => {
      const id = c.req.param('id');
      const changed = step(access().holding(id, 'worker'), id, c.req.valid('json').direction, backend.author);
      backend.events.announce(`recording ${id}`);
      return c.json({ changed });
    })
    .get('/recordings/:id/voices', async (c) => {
      const [id, place] = [c.req.param('id'), hearable(c.req.param('id'))];
      return c.json(await backend.workspace.errand({ kind: 'voices', id }, { place }));
    })
    .put('/recordings/:id/voices', given('json', namingSchema), (c) => {
      const [id, { number, speaker }] = [c.req.param('id'), c.req.valid('json')];
      nameVoice(access().holding(id, 'worker'), id, number, speaker, backend.author);
      backend.events.announce(`recording ${id}`);
      return c.json({});
    })
    .get('/segments/:id/history', (c) => {
      const id = c.req.param('id');
      const [recordingId = ''] = access().all.flatMap(({ vault }) => segmentReader(vault)(id)?.recordingId ?? []);
      return c.json(historyOf(hearable(recordingId).vault, id));
    })
    .get('/vocabulary', async (c) => c.json(await backend.workspace.errand({ kind: 'vocabulary' })));
}
