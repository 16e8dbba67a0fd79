/** Everything that leaves a project passes through `letOut`. */
import { isAbsolute, relative, resolve } from 'node:path';
import { z } from 'zod';
import type { Access } from '../circles/access.ts';
import { modelRecordings, requireModel } from '../learning/models.ts';
import { Problem, Refusal } from '../problem.ts';
import { placeOf, vaultsOf } from '../project/project.ts';
import { getRecording, listRecordings, type Recording } from '../project/recordings.ts';
import { creditsFor } from './brief-terms.ts';
import { consentRules, voicesIn } from './consent-rules.ts';
import { type Exported, logExport } from './log.ts';
import { hearableIds } from './protocols.ts';
import { permissionsOf } from './terms.ts';
import { writeTerms } from './terms-page.ts';
import { purposes } from './uses.ts';

export const requestSchema = z.object({
  /** Without one, the open vault. */
  circle: z.string().optional(),
  /** The ids of the recordings wanted, if not all. */
  only: z.array(z.string()).optional(),
  /** The model in use, in place of recordings. It may leave only if all that it learned from may. */
  model: z.boolean().optional(),
  /** They are for a model to learn from, which needs that consent too. */
  learning: z.boolean().optional(),
  purpose: z.enum(purposes).optional(),
  to: z.string().trim().max(500).optional(),
});
export type ExportRequest = z.infer<typeof requestSchema>;

export interface LeftOut {
  title: string;
  why: 'circle' | 'closed' | 'consent';
  /** Those whose consent is lacking. An empty name is a speaker who has not been named. */
  speakers: string[];
}

export const roleToExport = ({ circle, purpose }: ExportRequest) =>
  circle || purpose === 'archive' || purpose === 'outside' ? 'keeper' : 'worker';

/** What may leave, and what may not and why. It changes nothing. */
export function review(
  access: Access,
  { circle, only, model, learning = model, purpose = 'working', to = '' }: ExportRequest,
) {
  const place = access.place(circle, roleToExport({ circle, purpose }));
  if (purpose !== 'working' && !to) throw new Refusal('noRecipient', 'say whom the copy is for');
  if (purpose === 'outside' && !permissionsOf(place.open, to).length) {
    throw new Refusal('notPermitted', `${to}: no permission is in force for them. A keeper must record one first`);
  }
  const named = only && new Set(only);
  const isWanted = ({ id }: Recording) => named?.has(id) ?? true;
  const wanted = model
    ? modelRecordings(place, requireModel(place)).map((id) => getRecording(placeOf(place, id).vault, id))
    : listRecordings(place.vault).filter(isWanted);
  const allows = consentRules(place);
  const hearable = vaultsOf(place)
    .map(hearableIds)
    .reduce((all, own) => all.union(own));
  const allowed: Recording[] = [];
  const leftOut: LeftOut[] = [];
  for (const recording of wanted) {
    const { id, title } = recording;
    const lacks = (voice: string) =>
      (purpose !== 'working' && !allows(voice, id, purpose)) || (learning && !allows(voice, id, 'learning'));
    const speakers = purpose === 'working' && !learning ? [] : voicesIn(placeOf(place, id).vault, id).filter(lacks);
    if (!hearable.has(id)) leftOut.push({ title, why: 'closed', speakers: [] });
    else if (speakers.length) leftOut.push({ title, why: 'consent', speakers });
    else allowed.push(recording);
  }
  for (const { vault } of circle || model ? [] : access.circles) {
    for (const { title } of listRecordings(vault).filter(isWanted))
      leftOut.push({ title, why: 'circle', speakers: [] });
  }
  return { place, allowed: model && leftOut.length ? [] : allowed, leftOut };
}

export function describeLeftOut({ title, why, speakers }: LeftOut): string {
  const names = speakers.map((name) => name || 'a speaker who is not named').join(', ');
  const causes = {
    circle: 'it is in a circle',
    closed: 'it may not be heard at this time',
    consent: `no consent from ${names}`,
  };
  return `${title}: left out: ${causes[why]}`;
}

/**
 * Reviews a request, writes the terms into `folder` and logs what is allowed, all before the caller writes any of it.
 * So a kill can leave an entry without its copy, and never a copy without its entry.
 */
export function letOut(
  access: Access,
  request: ExportRequest & { folder: string; uncredited?: boolean },
  copyOf: (recording: Recording) => Pick<Exported, 'form' | 'path'>,
) {
  const { place, allowed, leftOut } = review(access, request);
  const within = relative(resolve(place.folder), resolve(request.folder));
  if (/^(open-vault|circles)\b/.test(within) && !isAbsolute(within)) {
    throw new Problem(`${request.folder}: this is inside a vault. Choose another folder`);
  }
  if (!allowed.length) return { place, allowed, leftOut };
  const about = { by: access.name, to: request.to ?? '', purpose: request.purpose ?? 'working' };
  const terms = writeTerms(place, request.folder, about, request.uncredited ? [] : creditsFor(place, allowed));
  const copies = allowed.map((recording) => {
    const { form, path } = copyOf(recording);
    return { recordingId: recording.id, title: recording.title, form, path: resolve(path) };
  });
  logExport(place, about, copies);
  return { place, allowed, leftOut, terms };
}
