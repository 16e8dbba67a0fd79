/** Recordings, their details, the bin, and speakers. */
import { Hono } from 'hono';
import { z } from 'zod';
import type { Backend } from '../app/backend.ts';
import { modelsMadeFrom } from '../learning/models.ts';
import { setBinned } from '../library/bin.ts';
import { detailsSchema, setDetails, speakerName } from '../library/details.ts';
import { wholeLibrary } from '../library/library.ts';
import { refuseHeld } from '../library/speaker-homes.ts';
import { listSpeakers, photoOf, saveSpeaker } from '../library/speakers.ts';
import { Refusal } from '../problem.ts';
import { circle, given } from './given.ts';

const speakerSchema = z.object({
  name: speakerName,
  was: z.string().optional(),
  circle,
  /** A JPEG. */
  photo: z
    .base64()
    .max(1 << 20)
    .nullish(),
});

export function libraryRoutes(backend: Backend) {
  const access = () => backend.workspace.access;
  return new Hono()
    .get('/recordings', (c) => c.json(wholeLibrary(access())))
    .patch('/recordings/:id', given('json', detailsSchema.extend({ binned: z.boolean().optional() })), (c) => {
      const { binned, ...details } = c.req.valid('json');
      const place = access().holding(c.req.param('id'), 'worker');
      refuseHeld(place, details.speakers ?? []);
      setDetails(place.vault, c.req.param('id'), details);
      if (binned !== undefined) setBinned(place.vault, c.req.param('id'), binned);
      backend.events.announce('project');
      return c.json({});
    })
    .get('/recordings/:id/models', (c) =>
      c.json({ count: modelsMadeFrom(access().holding(c.req.param('id')).vault, [c.req.param('id')]).length }),
    )
    .delete('/recordings/:id', async (c) =>
      c.json(await backend.workspace.alone({ kind: 'erase', id: c.req.param('id') })),
    )
    .get('/speakers', (c) => c.json(listSpeakers(access())))
    .get('/speakers/photo', given('query', z.object({ name: z.string() })), (c) => {
      const photo = photoOf(access(), c.req.valid('query').name);
      if (!photo) throw new Refusal('gone', 'this speaker has no photo');
      return c.body(new Uint8Array(photo), 200, { 'Content-Type': 'image/jpeg' });
    })
    .put('/speakers', given('json', speakerSchema), (c) => {
      const { photo, ...names } = c.req.valid('json');
      const bytes = typeof photo === 'string' ? Buffer.from(photo, 'base64') : photo;
      saveSpeaker(access(), { ...names, photo: bytes }, backend.author);
      backend.events.announce('project');
      return c.json({});
    });
}
