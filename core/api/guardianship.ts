/** Consent, protocols, holds, terms, permissions, the log, and backups. */
import { extname } from 'node:path';
import { Hono } from 'hono';
import { z } from 'zod';
import type { Backend } from '../app/backend.ts';
import { listBackups } from '../backup/history.ts';
import { consentOf, consentSchema, proofTypes, recordConsent } from '../guardianship/consent.ts';
import { requestSchema, review } from '../guardianship/gate.ts';
import { holdSchema } from '../guardianship/holds.ts';
import { readLog } from '../guardianship/log.ts';
import { protocolSchema, setNotice, setProtocol } from '../guardianship/protocols.ts';
import {
  attach,
  attachments,
  grant,
  grantSchema,
  listPermissions,
  readTerms,
  revoke,
  setTerms,
  termsSchema,
} from '../guardianship/terms.ts';
import { speakerName as speaker } from '../library/details.ts';
import { homesOf } from '../library/speaker-homes.ts';
import { Refusal } from '../problem.ts';
import { given, inCircle, path } from './given.ts';
import { sendRange } from './ranges.ts';

const fileSchema = z.object({ name: z.string().max(500), content: z.base64() });

export function guardianshipRoutes(backend: Backend) {
  const access = () => backend.workspace.access;
  const ofSpeaker = given('query', z.object({ speaker }));
  return new Hono()
    .get('/consent', ofSpeaker, (c) => c.json(consentOf(access(), c.req.valid('query').speaker)))
    .post('/consent', given('json', consentSchema), async (c) => {
      const consent = c.req.valid('json');
      const record = async () => recordConsent(access(), consent);
      const result = await (consent.uses.learning === false ? backend.workspace.jobs.pausedFor(record) : record());
      backend.events.announce('project');
      return c.json(result);
    })
    .get('/consent/:id/proof', ofSpeaker, (c) => {
      const { decisions } = consentOf(access(), c.req.valid('query').speaker);
      const file = decisions.find(({ id }) => id === c.req.param('id'))?.proof;
      const place = file && access().all.find(({ vault }) => vault.sizeOf(file) !== undefined);
      if (!place) throw new Refusal('gone', 'there is no such proof');
      return sendRange(place.vault.read(file), c.req.header('range'), proofTypes[extname(file)]!);
    })
    .put('/recordings/:id/protocol', given('json', protocolSchema), (c) => {
      setProtocol(access(), c.req.param('id'), c.req.valid('json'));
      backend.events.announce('project');
      return c.json({});
    })
    .put('/notices', given('json', z.object({ speaker, text: z.string().max(2000) })), (c) => {
      setNotice(access(), c.req.valid('json').speaker, c.req.valid('json').text);
      return c.json({});
    })
    .get('/holds/preview', ofSpeaker, async (c) => {
      homesOf(access(), c.req.valid('query').speaker);
      access().require(access().project, 'keeper');
      return c.json(await backend.workspace.errand({ kind: 'previewHold', ...c.req.valid('query') }));
    })
    .post('/holds', given('json', holdSchema.extend({ circle: z.string() })), async (c) =>
      c.json(await backend.workspace.alone({ kind: 'hold', ...c.req.valid('json') })),
    )
    .post('/holds/lift', given('json', z.object({ speaker })), async (c) =>
      c.json(await backend.workspace.alone({ kind: 'lift', ...c.req.valid('json') })),
    )
    .get('/terms', (c) => {
      const { vault } = access().project;
      const labels = attachments(vault, 'label').map(({ name, text, type, content }) => ({
        name,
        text,
        picture: content && `data:${type};base64,${content.toString('base64')}`,
      }));
      const licence = attachments(vault, 'licence')[0]?.name ?? null;
      return c.json({ ...readTerms(vault), licence, labels, permissions: listPermissions(vault) });
    })
    .patch('/terms', given('json', termsSchema.partial()), (c) => {
      setTerms(access(), c.req.valid('json'));
      return c.json({});
    })
    .put(
      '/terms/files',
      given('json', z.object({ kind: z.enum(['licence', 'label']), file: fileSchema.optional() })),
      (c) => {
        const { kind, file } = c.req.valid('json');
        attach(access(), kind, file && { name: file.name, bytes: Buffer.from(file.content, 'base64') });
        return c.json({});
      },
    )
    .post('/permissions', given('json', grantSchema), (c) => {
      grant(access(), c.req.valid('json'));
      return c.json({});
    })
    .delete('/permissions/:id', (c) => {
      revoke(access(), c.req.param('id'));
      return c.json({});
    })
    .get('/log', inCircle, (c) =>
      c.json(readLog(access().place(c.req.valid('query').circle, 'keeper'), access().circles)),
    )
    .post('/export/review', given('json', requestSchema), (c) => {
      const { allowed, leftOut } = review(access(), c.req.valid('json'));
      return c.json({ allowed: allowed.length, leftOut });
    })
    .get('/backups', (c) => c.json(listBackups(access().project)))
    .post('/check', given('json', z.object({ mendFrom: path.optional() })), async (c) =>
      c.json(await backend.workspace.errand({ kind: 'check', ...c.req.valid('json') })),
    )
    .post('/restore', given('json', z.object({ backup: path, place: path })), async (c) => {
      const { backup, place } = c.req.valid('json');
      return c.json(await backend.restore(backup, place));
    });
}
