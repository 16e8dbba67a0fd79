import { Hono } from 'hono';
import { z } from 'zod';
import type { Backend } from '../app/backend.ts';
import { replacementSchema } from '../search/replace.ts';
import { search } from '../search/search.ts';
import { given } from './given.ts';

const searchSchema = replacementSchema
  .pick({ query: true, diacritics: true, wholeWords: true })
  .extend({ limit: z.number().int().min(1).max(5000) });

export function searchRoutes(backend: Backend) {
  return new Hono()
    .post('/search', given('json', searchSchema), (c) => {
      const { query, limit, ...options } = c.req.valid('json');
      return c.json(
        search(
          backend.workspace.access.all.map(({ vault }) => vault),
          query,
          options,
          limit,
        ),
      );
    })
    .post('/search/sound', given('json', searchSchema.pick({ query: true })), async (c) =>
      c.json(await backend.workspace.errand({ kind: 'findBySound', ...c.req.valid('json') }, { slot: 'sound' })),
    )
    .post('/replace/preview', given('json', replacementSchema), async (c) =>
      c.json(await backend.workspace.errand({ kind: 'previewReplace', ...c.req.valid('json') })),
    )
    .post('/replace', given('json', replacementSchema), async (c) => {
      const done = await backend.workspace.errand({ kind: 'replace', ...c.req.valid('json'), author: backend.author });
      backend.events.announce('project');
      return c.json(done);
    })
    .post('/replace/undo', given('json', z.object({ batch: z.uuid() })), async (c) => {
      await backend.workspace.errand({ kind: 'undoReplace', ...c.req.valid('json'), author: backend.author });
      backend.events.announce('project');
      return c.json({});
    });
}
