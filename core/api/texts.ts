/** Written texts and word lists. */
import { Hono } from 'hono';
import { z } from 'zod';
import type { Backend } from '../app/backend.ts';
import { listTexts, mostTextBytes, removeText, setTypedWords, typedWords } from '../texts/texts.ts';
import { circle, given, inCircle } from './given.ts';

const named = z.object({ circle, name: z.string().min(1).max(300) });

export function textRoutes(backend: Backend) {
  const place = (id: string | undefined) => backend.workspace.access.place(id, 'worker');
  return new Hono()
    .get('/texts', inCircle, (c) => {
      const { vault } = backend.workspace.access.place(c.req.valid('query').circle);
      return c.json({ texts: listTexts(vault), typed: typedWords(vault) });
    })
    .post('/texts', given('json', named.extend({ content: z.base64().max((mostTextBytes * 4) / 3) })), async (c) => {
      const { circle: id, ...file } = c.req.valid('json');
      return c.json(await backend.workspace.errand({ kind: 'addText', ...file }, { place: place(id) }));
    })
    .delete('/texts', given('json', named), (c) => {
      removeText(place(c.req.valid('json').circle).vault, c.req.valid('json').name);
      return c.json({});
    })
    .put('/texts/typed', given('json', z.object({ circle, text: z.string().max(100_000) })), (c) => {
      setTypedWords(place(c.req.valid('json').circle).vault, c.req.valid('json').text);
      return c.json({});
    });
}
