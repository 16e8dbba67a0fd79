/** Recordings, their details, the bin, and speakers. */
import { Hono } from 'hono';
import { z } from 'zod';
import type { Backend } from '../app/backend.ts';
import { modelsMadeFrom, setBinned } from '../library/bin.ts';
import { detailsSchema, setDetails, speakerName } from '../library/details.ts';
import { library } from '../library/library.ts';
import { listSpeakers, photoOf, saveSpeaker } from '../library/speakers.ts';
import { Refusal } from '../problem.ts';
import { given } from './given.ts';

const speakerSchema = z.object({
  name: speakerName,
  was: z.string().optional(),
  /** A JPEG. */
  photo: z
    .base64()
    .max(1 << 20)
    .nullish(),
});

export function libraryRoutes(backend: Backend) {
  const vault = () => backend.workspace.project.vault;
  return new Hono()
    .get('/recordings', (c) => c.json(library(vault())))
    .patch('/recordings/:id', given('json', detailsSchema.extend({ binned: z.boolean().optional() })), (c) => {
      const { binned, ...details } = c.req.valid('json');
      setDetails(vault(), c.req.param('id'), details);
      if (binned !== undefined) setBinned(vault(), c.req.param('id'), binned);
      backend.events.announce('project');
      return c.json({});
    })
    .get('/recordings/:id/models', (c) => c.json({ count: modelsMadeFrom(vault(), c.req.param('id')).length }))
    .get('/speakers', (c) => c.json(listSpeakers(vault())))
    .get('/speakers/photo', given('query', z.object({ name: z.string() })), (c) => {
      const photo = photoOf(vault(), c.req.valid('query').name);
      if (!photo) throw new Refusal('gone', 'this speaker has no photo');
      return c.body(new Uint8Array(photo), 200, { 'Content-Type': 'image/jpeg' });
    })
    .put('/speakers', given('json', speakerSchema), (c) => {
      const { photo, ...names } = c.req.valid('json');
      const bytes = typeof photo === 'string' ? Buffer.from(photo, 'base64') : photo;
      saveSpeaker(backend.workspace.project, { ...names, photo: bytes }, backend.author);
      backend.events.announce('project');
      return c.json({});
    });
}
