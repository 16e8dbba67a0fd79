/** A project with a keeper, a circle, and stories to restrict. */
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Encrypter, generateX25519Identity, identityToRecipient } from 'age-encryption';
import { Access } from '../../core/circles/access.ts';
import { newRecoveryKey } from '../../core/circles/keys.ts';
import { createCircle } from '../../core/circles/members.ts';
import { readPeople, type SignedIn, signIn } from '../../core/circles/people.ts';
import { admit } from '../../core/circles/settle.ts';
import { importPaths } from '../../core/import/import.ts';
import { addModel, type ModelSummary } from '../../core/learning/models.ts';
import { wholeLibrary } from '../../core/library/library.ts';
import { peoplePath } from '../../core/project/folder.ts';
import type { Project, Settings } from '../../core/project/project.ts';
import { teachingSegments } from '../../core/project/teaching.ts';
import { packModel } from '../../native-models/community-model.ts';
import { Units } from '../../native-models/units.ts';
import { elanFile, type Row } from '../formats/elan-files.ts';
import { wav, workspace } from '../project/workspace.ts';

export const passphrase = 'réed boat at dawn';

/** A keeper whose passphrase takes no time to try. An age file states its own cost, so signing in is as ever. */
export async function quickKeeper(folder: string, name: string, words: string, given?: string): Promise<SignedIn> {
  const [identity, encrypter] = [given ?? (await generateX25519Identity()), new Encrypter()];
  encrypter.setPassphrase(words);
  encrypter.setScryptWorkFactor(2);
  const identities = [Buffer.from(await encrypter.encrypt(identity)).toString('base64')];
  const others = readPeople(folder).filter((own) => own.name !== name);
  writeFileSync(peoplePath(folder), JSON.stringify([...others, { name, role: 'keeper', identities }]));
  return { name, identity, recipient: await identityToRecipient(identity) };
}

export async function guarded(settings?: Partial<Settings>) {
  const space = workspace(settings);
  const { access } = space;
  const keeper = await quickKeeper(space.project.folder, 'Kay', passphrase);
  await admit(access, keeper);
  const recoveryKey = await newRecoveryKey();
  await createCircle(access, 'Elders', recoveryKey);
  let level = 0;
  return {
    ...space,
    keeper,
    recoveryKey,
    circle: (name = 'Elders') => access.circle(name),
    lock: () => access.present(undefined),
    unlock: () => admit(access, keeper),
    titles: () =>
      wholeLibrary(access)
        .map(({ title, circle }) => (circle ? `${circle.name}/${title}` : title))
        .sort(),
    /** Imports a story with a line every 2 s, and gives its id. */
    async story(title: string, speaker: string, lines: string[], place = space.project): Promise<string> {
      space.put(`in/${title}.wav`, wav(++level));
      const rows = lines.map((text, i): Row => [2000 * i, 2000 * i + 1500, text]);
      const path = space.put(`in/${title}.eaf`, elanFile([{ id: 'tx', speaker, rows }]));
      const [result] = await Array.fromAsync(importPaths(place, [path]));
      if ('failure' in result!) throw new Error(result.failure);
      return result!.recording.id;
    },
  };
}

export async function signedIn(folder: string, name: string, words: string): Promise<Access> {
  const person = await signIn(folder, name, words);
  const access = new Access(folder);
  await admit(access, person);
  return access;
}

/** Stands for a model that has learned all that teaches now. Like a real one, its file holds the sentences. */
export function keepModel(place: Project) {
  const segments = teachingSegments(place).map((segment) => ({ ...segment, heldBack: false }));
  const weights = { mean: Float32Array.of(0), deviation: Float32Array.of(1), parameters: new Map() };
  const file = packModel({ units: new Units(), weights, sentences: segments.map(({ text }) => text) });
  return addModel(place, file, { base: { name: 'example/base', layers: 1, id: 'base' } } as ModelSummary, segments);
}

/** Every file below these folders whose path or bytes hold one of the needles, with that needle. One under 6 letters can turn up in ciphertext by chance. */
export function traces(folders: string[], needles: (string | Uint8Array)[]): string[] {
  return folders
    .flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .flatMap(({ parentPath, name }) => {
      const path = join(parentPath, name);
      return found(Buffer.concat([Buffer.from(path), readFileSync(path)]), needles).map(
        (needle) => `${path}: ${needle}`,
      );
    });
}

export function found(bytes: Buffer, needles: (string | Uint8Array)[]): string[] {
  const text = bytes.toString('latin1').toLowerCase();
  return needles.flatMap((needle, i) => {
    if (typeof needle === 'string') return text.includes(needle.toLowerCase()) ? needle : [];
    return bytes.includes(Buffer.from(needle)) ? `bytes ${i}` : [];
  });
}
