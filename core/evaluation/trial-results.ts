/** What the latest trials showed, over the segments that may still be seen. */
import { unitSchemes } from '../../native-models/unit-schemes.ts';
import { LearningCache } from '../learning/cache.ts';
import { readNotes } from '../learning/notes.ts';
import type { Project } from '../project/project.ts';
import { teachingSegments } from '../project/teaching.ts';
import { type Pair, score } from './score.ts';

export const trialKinds = ['splits', 'speakers', 'units'] as const;
export type TrialKind = (typeof trialKinds)[number];
export const [folds, usualSplits] = [10, 3];

export interface TrialNote extends Pair {
  material: string;
  made: number;
}

export const trialName = (kind: TrialKind, which: string | number = '') => `trial ${kind} ${which}`;

export function trialResults(project: Project, form?: (text: string) => string) {
  const speakers = new Map(teachingSegments(project).map(({ id, speaker }) => [id, speaker]));
  using cache = new LearningCache(project.vault);
  function latest(kind: TrialKind, which?: string | number) {
    const all = [...readNotes<TrialNote>(cache, trialName(kind, which))]
      .filter(([id]) => speakers.has(id))
      .sort(([, a], [, b]) => b.made - a.made);
    return all.flatMap(([id, note]) =>
      note.material === all[0]![1].material ? { ...note, speaker: speakers.get(id)! } : [],
    );
  }
  const splits = Array.from({ length: folds }, (_, n) => latest('splits', n))
    .filter((own, _, all) => own.length && own[0]!.material === all.find(({ length }) => length)![0]!.material)
    .map((own) => score(own, form));
  const mean = splits.reduce((sum, { cer }) => sum + cer, 0) / splits.length;
  const deviation = Math.sqrt(splits.reduce((sum, { cer }) => sum + (cer - mean) ** 2, 0) / (splits.length - 1));
  return {
    splits,
    /** Of their CER. */
    spread: splits.length > 1 ? { mean, deviation } : null,
    heldOutSpeakers: [...Map.groupBy(latest('speakers'), ({ speaker }) => speaker)].map(([speaker, own]) => ({
      speaker,
      ...score(own, form),
    })),
    units: unitSchemes.flatMap((scheme) => {
      const own = latest('units', scheme);
      return own.length ? { scheme, ...score(own, form) } : [];
    }),
  };
}
