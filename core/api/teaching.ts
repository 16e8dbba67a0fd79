/** Stories as lessons take them, their pictures, and the dictionary. */
import { Hono } from 'hono';
import { z } from 'zod';
import type { Backend } from '../app/backend.ts';
import { setMeaning } from '../dictionary/meanings.ts';
import { requireHearable } from '../guardianship/protocols.ts';
import { pictureType } from '../lessons/picture-file.ts';
import { pictureOf, setPicture } from '../lessons/pictures.ts';
import { storyReader } from '../lessons/story.ts';
import { Refusal } from '../problem.ts';
import { getRecording } from '../project/recordings.ts';
import { segmentReader } from '../project/segments.ts';
import { mostScriptBytes, readScript } from '../reading/script.ts';
import { attached, circle, given, inCircle } from './given.ts';

const word = z.string().max(1000);

export function teachingRoutes(backend: Backend) {
  const access = () => backend.workspace.access;
  function homeOf(segmentId: string, needed?: 'worker') {
    const [id = ''] = access().all.flatMap(({ vault }) => segmentReader(vault)(segmentId)?.recordingId ?? []);
    return requireHearable(access().holding(id, needed), id).vault;
  }
  return new Hono()
    .get('/recordings/:id/story', given('query', z.object({ spelling: z.string().optional() })), (c) => {
      const place = requireHearable(access().holding(c.req.param('id')), c.req.param('id'));
      const lines = storyReader(place, { ...c.req.valid('query'), drafts: true })(
        getRecording(place.vault, c.req.param('id')),
      );
      return c.json(
        lines.map(({ words, ...line }) => ({ ...line, picture: pictureOf(place.vault, line.id)?.length ?? null })),
      );
    })
    .get('/segments/:id/picture', (c) => {
      const picture = pictureOf(homeOf(c.req.param('id')), c.req.param('id'));
      if (!picture) throw new Refusal('gone', 'this line has no picture');
      return c.body(new Uint8Array(picture), 200, { 'Content-Type': pictureType(picture) });
    })
    .put('/segments/:id/picture', given('json', z.object({ file: attached.optional() })), (c) => {
      const { file } = c.req.valid('json');
      setPicture(
        homeOf(c.req.param('id'), 'worker'),
        c.req.param('id'),
        file && { name: file.name, bytes: Buffer.from(file.content, 'base64') },
      );
      return c.json({});
    })
    .get('/dictionary', inCircle, async (c) =>
      c.json(await backend.workspace.errand({ kind: 'words' }, { place: access().place(c.req.valid('query').circle) })),
    )
    .post(
      '/dictionary/look-up',
      given('json', z.object({ circle, words: z.array(word).max(50), drafts: z.boolean() })),
      async (c) => {
        const { circle: own, ...wanted } = c.req.valid('json');
        return c.json(await backend.workspace.errand({ kind: 'lookUp', ...wanted }, { place: access().place(own) }));
      },
    )
    .put(
      '/dictionary/meanings',
      given('json', z.object({ circle, word, language: z.string().max(50), text: z.string().max(10_000) })),
      (c) => {
        const meaning = c.req.valid('json');
        setMeaning(access().place(meaning.circle, 'worker'), meaning.word, meaning, backend.author);
        return c.json({});
      },
    )
    .post('/scripts', given('json', attached.extend({ content: z.base64().max((mostScriptBytes * 4) / 3) })), (c) => {
      const { name, content } = c.req.valid('json');
      return c.json({ text: readScript(name, Buffer.from(content, 'base64')) });
    });
}
