/** The project's models. Each is a numbered version that is kept, with a record of the segments it was made from. */
import { createHash, randomUUID } from 'node:crypto';
import { type CommunityModel, unpackModel } from '../../native-models/community-model.ts';
import type { BaseChoice } from '../base-models/open.ts';
import type { Score } from '../evaluation/score.ts';
import { Problem } from '../problem.ts';
import { type Project, vaultsOf } from '../project/project.ts';
import { among, column, getSetting, setSetting, type Vault } from '../project/vault.ts';
import type { Course } from './course.ts';

export interface Comparison {
  version: number;
  segments: number;
  cer: number;
  earlierCer: number;
  /** The earlier model stayed in use. */
  worse: boolean;
}

export interface ModelSummary {
  base: BaseChoice & { id: string };
  sha256: string;
  seed: number;
  spelling?: Course['spelling'];
  /** It has a deep head, up to this layer. `hours` is set where it was trained for this very version. */
  deep?: { layers: number; hours?: number };
  /** The segments that the data check kept from it. */
  leftOut?: number;
  /** Set where it was handed over by another project, with that project's terms. */
  received?: { language: string; terms: string[] };
  /** A digest of all that it learned from, to tell whether anything has changed. */
  material: string;
  learnedSeconds: number;
  /** The version it went on from, and the speech added since a model was last learned afresh. */
  earlier: { version: number; addedSeconds: number } | null;
  heldBack: (Score & { seconds: number }) | null;
  /** Set where it is an earlier model with adapters for new voices. `from` is that model's id. */
  adapted?: { from: string; voices: { seconds: number; cer: number; earlierCer: number }[] };
  /** Contact-language speech between the segments, labelled by machine, and the recordings where it was `used`. */
  gaps?: { seconds: number; used: string[] };
  /** How it fared against the model then in use, on segments that neither had learned from. */
  comparison?: Comparison;
}

export interface ModelVersion extends ModelSummary {
  id: string;
  version: number;
  created: string;
  file: string;
}

export interface ModelSegment {
  id: string;
  revisionId: string;
  /** It was not learned. */
  heldBack: boolean;
  /** Nor was it scored, since the data check left it out. */
  leftOut?: boolean;
}

export const spellingOfModel = ({ spelling }: ModelSummary): Course['spelling'] =>
  spelling ?? { name: '', units: 'characters' };

const digest = (bytes: Uint8Array) => createHash('sha256').update(bytes).digest('hex');

export function listModels(vault: Vault): ModelVersion[] {
  type Row = Omit<ModelVersion, keyof ModelSummary> & { summary: string };
  const rows = vault.db.prepare<[], Row>('SELECT * FROM models ORDER BY version').all();
  return rows.map(({ summary, ...row }) => ({ ...(JSON.parse(summary) as ModelSummary), ...row }));
}

export function currentModel(vault: Vault): ModelVersion | undefined {
  const current = getSetting(vault, 'current_model');
  return listModels(vault).find(({ id }) => id === current);
}

/** A circle that has no model of its own uses the open vault's. */
export function modelInUse(project: Project): (ModelVersion & { vault: Vault }) | undefined {
  for (const vault of vaultsOf(project).reverse()) {
    const model = currentModel(vault);
    if (model) return { ...model, vault };
  }
  return undefined;
}

/** Keeps the model in use if it is still there, and otherwise takes the latest. */
export function chooseCurrent(vault: Vault): void {
  setSetting(vault, 'current_model', (currentModel(vault) ?? listModels(vault).at(-1))?.id ?? null);
}

/** Drafts are marked with their model's number, so none is used twice, even after its model has gone. */
export function nextVersion(project: Project): number {
  const used = vaultsOf(project).flatMap((vault) => [
    Number(getSetting(vault, 'last_model')),
    ...column<number>(vault, 'SELECT version FROM models'),
  ]);
  const version = Math.max(...used) + 1;
  setSetting(project.vault, 'last_model', `${version}`);
  return version;
}

/** A model holds the sentences that it learned, so these go wherever the recordings go. */
export function modelsMadeFrom(vault: Vault, recordings: string[]): string[] {
  const query = `SELECT DISTINCT model_id FROM segments JOIN model_segments ON segment_id = id
    WHERE recording_id IN ${among} AND NOT held_back`;
  return column(vault, query, JSON.stringify(recordings));
}

/** The recordings that a model learned from. */
export function modelRecordings(project: Project, model: { id: string; vault: Vault }): string[] {
  const taught = JSON.stringify(
    modelSegments(model.vault, model.id).flatMap(({ id, heldBack }) => (heldBack ? [] : id)),
  );
  const query = `SELECT DISTINCT recording_id FROM segments WHERE id IN ${among}`;
  return vaultsOf(project).flatMap((vault) => column(vault, query, taught));
}

export function requireModel(project: Project) {
  const { folder } = project;
  const model = modelInUse(project);
  if (!model) throw new Problem(`${folder}: this project has not learned its language yet. Run "voicekeep learn"`);
  return model;
}

export function useVersion({ vault, folder }: Project, version: number): void {
  const model = listModels(vault).find((candidate) => candidate.version === version);
  if (!model) throw new Problem(`${folder}: there is no model ${version}`);
  setSetting(vault, 'current_model', model.id);
}

export function loadModel(vault: Vault, { file, sha256 }: ModelVersion): CommunityModel {
  using source = vault.read(file);
  const bytes = source.read(0, source.size);
  if (digest(bytes) === sha256) return unpackModel(source.name, bytes);
  throw new Problem(
    `${source.name}: this model is damaged. Restore it from a backup, or run "voicekeep learn --fresh"`,
  );
}

export function modelSegments(vault: Vault, modelId: string): ModelSegment[] {
  const query = 'SELECT segment_id AS id, revision_id AS revisionId, held_back FROM model_segments WHERE model_id = ?';
  const rows = vault.db.prepare<[string], Omit<ModelSegment, 'heldBack'> & { held_back: number }>(query).all(modelId);
  return rows.map(({ held_back, ...row }) => ({
    ...row,
    heldBack: held_back > 0,
    ...(held_back > 1 && { leftOut: true }),
  }));
}

/** Stores a model as the next version, and makes it the one in use unless it proved worse. */
export function addModel(
  project: Project,
  bytes: Uint8Array,
  about: Omit<ModelSummary, 'sha256'>,
  segments: ModelSegment[],
) {
  const { vault } = project;
  const [id, sha256] = [randomUUID(), digest(bytes)];
  // Named by content and stored before its row: a kill in between leaves a file that the next run takes over.
  const file = `models/${sha256}.safetensors`;
  vault.write(file, [bytes]);
  const { db } = vault;
  db.transaction(() => {
    db.prepare('INSERT INTO models VALUES (?, ?, ?, ?, ?)').run(
      id,
      nextVersion(project),
      new Date().toISOString(),
      file,
      JSON.stringify({ ...about, sha256 }),
    );
    const record = db.prepare('INSERT INTO model_segments VALUES (?, ?, ?, ?)');
    for (const segment of segments)
      record.run(id, segment.id, segment.revisionId, segment.leftOut ? 2 : +segment.heldBack);
    if (!about.comparison?.worse) setSetting(vault, 'current_model', id);
  }).immediate();
  return listModels(vault).find((model) => model.id === id)!;
}
