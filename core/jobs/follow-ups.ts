import { modelsOf } from '../app/needed-models.ts';
import { modelInUse } from '../learning/models.ts';
import type { Project } from '../project/project.ts';
import { awaitingDrafts } from '../transcription/awaiting-drafts.ts';
import type { Ended, JobTask } from './queue.ts';

export function canDraft(project: Project): boolean {
  const { own, community } = modelsOf(project.settings);
  return own ? own.atHand : !!modelInUse(project) && community.atHand;
}

/** Drafts again what no person has touched, in all recordings or in some. */
export function redraft(project: Project, only?: string[]): JobTask[] {
  const wanted = only && new Set(only);
  const all = canDraft(project) ? awaitingDrafts(project.vault) : [];
  const recordings = wanted ? all.filter(({ id, search }) => search && wanted.has(id)) : all;
  return recordings.length ? [{ kind: 'draft', recordings }] : [];
}

/** The jobs that a finished one leads to. */
export function followUps(project: Project, ended: Ended): JobTask[] {
  if (ended.kind === 'learn') return ended.isNew && (!ended.worse || ended.hours) ? redraft(project) : [];
  if ((ended.kind !== 'import' && ended.kind !== 'take') || !ended.recordings.length) return [];
  return [{ kind: 'prepare', recordings: ended.recordings }, ...redraft(project, ended.recordings)];
}

export function isWorthShowing(ended: Ended): boolean {
  if (ended.kind === 'take') return ended.recovered && ended.recordings.length > 0;
  if (ended.kind === 'draft') return ended.failures.length + ended.notices.length > 0;
  return [
    'import',
    'export',
    'learn',
    'backup',
    'saveReport',
    'align',
    'lesson',
    'dictionary',
    'deposit',
    'dataset',
  ].includes(ended.kind);
}
