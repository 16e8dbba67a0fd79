import { Hono } from 'hono';
import { z } from 'zod';
import type { Backend } from '../app/backend.ts';
import { detailsSchema } from '../library/details.ts';
import { readLine } from '../recording/takes.ts';
import { bytesOf, circle, given, wholeNumber } from './given.ts';

const take = given('param', z.object({ id: z.uuid() }));

export function takeRoutes(backend: Backend) {
  return new Hono()
    .put(
      '/takes/:id',
      take,
      given('json', z.object({ channels: z.literal([1, 2]), details: detailsSchema, circle })),
      (c) => {
        const { channels, details, circle } = c.req.valid('json');
        backend.workspace.takes.start(
          backend.workspace.access.place(circle, 'worker'),
          c.req.valid('param').id,
          channels,
          details,
        );
        return c.json({});
      },
    )
    .post('/takes/:id/samples', take, given('query', z.object({ offset: wholeNumber })), async (c) => {
      const bytes = await bytesOf(c);
      await backend.workspace.takes.add(c.req.valid('param').id, c.req.valid('query').offset, bytes);
      return c.json({});
    })
    .put('/takes/:id/lines', take, given('json', readLine), (c) => {
      backend.workspace.takes.noteLine(c.req.valid('param').id, c.req.valid('json'), backend.author);
      return c.json({});
    })
    .post('/takes/:id/finish', take, async (c) => {
      await backend.workspace.takes.finish(c.req.valid('param').id);
      return c.json({});
    });
}
