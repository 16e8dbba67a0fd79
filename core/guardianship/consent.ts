/** Entering and withdrawing consent. Decisions are only ever added. */
import { randomUUID } from 'node:crypto';
import { extname } from 'node:path';
import { z } from 'zod';
import type { Access } from '../circles/access.ts';
import { retireModels } from '../learning/retire.ts';
import { speakerName } from '../library/details.ts';
import { homesOf } from '../library/speaker-homes.ts';
import { Problem } from '../problem.ts';
import { checksum } from '../project/checksum.ts';
import type { Project } from '../project/project.ts';
import { column } from '../project/vault.ts';
import { consentRules, decisionsIn, voicesIn } from './consent-rules.ts';
import { type Exported, exportsOf } from './log.ts';
import { consentForms, mostProofBytes, type Use, uses } from './uses.ts';

export const consentSchema = z.object({
  /** Without one, everyone in the recordings. */
  speaker: speakerName.optional(),
  /** With these, the decision is an exception for them alone. */
  recordings: z.array(z.string()).optional(),
  uses: z.partialRecord(z.enum(uses), z.boolean()),
  form: z.enum(consentForms),
  note: z.string().max(100_000).default(''),
  /** A recording of spoken consent, or a scan. */
  proof: z.object({ name: z.string(), content: z.base64() }).optional(),
});
export type Consent = z.input<typeof consentSchema>;

export const proofTypes: Record<string, string> = {
  '.pdf': 'application/pdf',
  '.jpg': 'image/jpeg',
  '.jpeg': 'image/jpeg',
  '.png': 'image/png',
  '.txt': 'text/plain; charset=utf-8',
  '.wav': 'audio/wav',
  '.mp3': 'audio/mpeg',
  '.m4a': 'audio/mp4',
  '.ogg': 'audio/ogg',
  '.opus': 'audio/ogg',
  '.flac': 'audio/flac',
  '.webm': 'audio/webm',
};

function proofFile({ name, content }: NonNullable<Consent['proof']>) {
  const [bytes, extension] = [Buffer.from(content, 'base64'), extname(name).toLowerCase()];
  if (!proofTypes[extension])
    throw new Problem(`${name}: proof of consent must be one of ${Object.keys(proofTypes).join(' ')}`);
  if (!bytes.length) throw new Problem(`${name}: this file is empty`);
  if (bytes.length > mostProofBytes)
    throw new Problem(`${name}: proof of consent may be ${mostProofBytes / 1e6} MB at most`);
  return { bytes, file: `consent/${checksum(bytes)}${extension}` };
}

function targetsOf(
  access: Access,
  { speaker, recordings }: Consent,
): { place: Project; speaker: string; id: string | null }[] {
  if (!recordings?.length) {
    if (speaker === undefined) throw new Problem('consent needs a speaker, or recordings');
    return homesOf(access, speaker).map((place) => ({ place, speaker, id: null }));
  }
  return recordings.flatMap((id) => {
    const place = access.holding(id, 'worker');
    const voices = voicesIn(place.vault, id).filter((own) => (speaker ?? own) === own);
    if (!voices.length) throw new Problem(`${speaker}: this speaker is not in the recording ${id}`);
    return voices.map((voice) => ({ place, speaker: voice, id }));
  });
}

/** Gives the versions of the models that were retired, and the copies that left under what is now withdrawn. */
export function recordConsent(access: Access, consent: Consent): { retired: number[]; exported: Exported[] } {
  const targets = targetsOf(access, consent);
  const proof = consent.proof && proofFile(consent.proof);
  const latest = decisionsIn(access.all.map(({ vault }) => vault)).at(-1)?.created;
  // Later than every earlier word, even if the laptop's clock has gone back.
  const created = new Date(Math.max(Date.now(), latest ? Date.parse(latest) + 1 : 0)).toISOString();
  const retired: number[] = [];
  const byPlace = Map.groupBy(targets, ({ place }) => place);
  for (const place of access.all) {
    const { vault } = place;
    if (proof && byPlace.has(place)) vault.write(proof.file, [proof.bytes]);
    const add = vault.db.prepare('INSERT INTO consents VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)');
    vault.db
      .transaction(() => {
        for (const { speaker, id } of byPlace.get(place) ?? []) {
          for (const [use, given] of Object.entries(consent.uses)) {
            add.run(
              randomUUID(),
              speaker,
              id,
              use,
              +given,
              consent.form,
              consent.note ?? '',
              proof?.file ?? null,
              access.name,
              created,
            );
          }
        }
        if (consent.uses.learning === false) retired.push(...retireModels(place));
      })
      .immediate();
  }

  const isWithdrawn = uses.some((use) => consent.uses[use] === false);
  const [ids, speakers] = [
    new Set(targets.map(({ id }) => id)),
    new Set(targets.flatMap(({ id, speaker }) => (id ? [] : speaker))),
  ];
  const exported = (isWithdrawn ? access.all : []).flatMap(({ vault }) => {
    const touched = column(
      vault,
      'SELECT DISTINCT recording_id FROM exports JOIN shown_recordings ON id = recording_id',
    ).filter((id) => ids.has(id) || voicesIn(vault, id).some((voice) => speakers.has(voice)));
    return exportsOf(vault, touched);
  });
  return { retired, exported };
}

/** Gives what each speaker has said in general. */
export function standings(access: Access): (speaker: string) => Record<Use, boolean> {
  const allows = consentRules(
    access.project,
    access.all.map(({ vault }) => vault),
  );
  return (speaker) => Object.fromEntries(uses.map((use) => [use, allows(speaker, null, use)])) as Record<Use, boolean>;
}

/** What a speaker has said in general, and every decision that they have made. */
export function consentOf(access: Access, speaker: string) {
  const vaults = access.all.map(({ vault }) => vault);
  const titles = new Map(
    vaults.flatMap(({ db }) => db.prepare<[], [string, string]>('SELECT id, title FROM shown_recordings').raw().all()),
  );
  const decisions = decisionsIn(vaults)
    .filter(
      (own) => own.speaker === speaker && !own.id.endsWith('+') && (!own.recordingId || titles.has(own.recordingId)),
    )
    .map((own) => ({ ...own, title: own.recordingId && titles.get(own.recordingId)! }));
  return { now: standings(access)(speaker), decisions: decisions.reverse() };
}
