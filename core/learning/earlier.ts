import type { CommunityModel } from '../../native-models/community-model.ts';
import { totalLength } from '../formats/spans.ts';
import type { TeachingSegment } from '../project/teaching.ts';
import type { Vault } from '../project/vault.ts';
import { listModels, loadModel, type ModelVersion, modelSegments } from './models.ts';

/** Once this share of the speech has come since a model was learned afresh, going on from it is no longer as good. */
const mostAdded = 1 / 3;
/** A short run does not learn a new letter well, so one that is more than a stray also means starting afresh. */
const usesOfNewLetter = 10;

export interface Earlier {
  version: ModelVersion;
  model: CommunityModel;
  /** Of speech added or changed since a model was last learned afresh. */
  addedSeconds: number;
  isNew(segment: TeachingSegment): boolean;
  /** True if the model learned from this segment or its sentence, which can then never be held back. */
  hasMet(segment: TeachingSegment): boolean;
}

function countLetters(texts: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const text of texts) for (const letter of text) counts.set(letter, (counts.get(letter) ?? 0) + 1);
  return counts;
}

/** What a model has met, unless it learned from a segment that is not among these. Texts are in spoken form. */
export function recall(vault: Vault, version: ModelVersion, segments: TeachingSegment[]) {
  const known = modelSegments(vault, version.id);
  const taught = new Set(known.flatMap(({ id, heldBack }) => (heldBack ? [] : id)));
  // What was taken out of the project must not live on in its next model.
  if (!taught.isSubsetOf(new Set(segments.map(({ id }) => id)))) return undefined;
  return {
    known,
    load() {
      const model = loadModel(vault, version);
      const sentences = new Set(model.sentences);
      return {
        model,
        hasMet: ({ id, text }: TeachingSegment) => taught.has(id) || sentences.has(text),
        hasLearned: ({ id, text }: TeachingSegment) => taught.has(id) && sentences.has(text),
      };
    },
  };
}

/** What learning needs in order to go on from a model, unless too much has changed. Texts are in spoken form. */
export function goingOnFrom(
  vault: Vault,
  current: ModelVersion,
  segments: TeachingSegment[],
  withContact: TeachingSegment[],
): Earlier | undefined {
  // What only an adapter has learned is still new to the head.
  const version = current.adapted ? listModels(vault).find(({ id }) => id === current.adapted!.from) : current;
  if (!version) return undefined;
  const recalled = recall(vault, version, withContact);
  if (!recalled) return undefined;

  const revisions = new Set(recalled.known.map(({ revisionId }) => revisionId));
  const { model, hasMet, hasLearned } = recalled.load();
  // Naming a speaker or tagging a word revises a segment, and gives the head nothing new.
  const isNew = (segment: TeachingSegment) => !revisions.has(segment.revisionId) && !hasLearned(segment);
  const addedSeconds = (version.earlier?.addedSeconds ?? 0) + totalLength(segments.filter(isNew));
  if (addedSeconds > mostAdded * totalLength(segments)) return undefined;

  const before = countLetters(model.sentences);
  for (const [letter, uses] of countLetters(segments.map(({ text }) => text))) {
    const learned = before.get(letter) ?? 0;
    if (learned < usesOfNewLetter && uses >= learned + usesOfNewLetter) return undefined;
  }

  return { version, model, addedSeconds, isNew, hasMet };
}
