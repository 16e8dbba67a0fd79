/** A three-way merge: what changed between an ELAN file's earlier version and this one is applied to the project. */
import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { indexSpans, length, overlap } from '../formats/spans.ts';
import type { LinkedAnnotation } from '../project/elan-versions.ts';
import { identical, pairBy, pairSegments } from '../project/pair-segments.ts';
import { type Content, contentOf, type Revision, unmarked } from '../project/segments.ts';
import { tagsWithin } from '../text/word-tags.ts';

export interface Merge {
  revisions: Revision[];
  /** The incoming annotations, each with its segment. */
  annotations: LinkedAnnotation[];
  /** Texts that both the file and the project had changed. The file's is now current. */
  conflicts: number;
  /** New texts for speech that already has another person's text. Both are kept. */
  doubled: number;
  /** Drafts left out because a person's text is there. */
  refusedDrafts: number;
}

export interface MergeInput {
  current: Revision[];
  base: LinkedAnnotation[];
  incoming: LinkedAnnotation[];
  /** Whether what the file no longer has was deleted from it. */
  removes: boolean;
}

const [empty, drafted, checked] = [0, 1, 2];

function standing({ text, draft }: Content): number {
  if (!text) return empty;
  return draft ? drafted : checked;
}

const hasNotes = ({ translations, wordTags, comment, flagged }: Revision) =>
  !!(translations.length || wordTags.length || comment || flagged);

export function merge({ current, base, incoming, removes }: MergeInput): Merge {
  const before = new Map(current.map((segment) => [segment.id, segment]));
  const after = new Map(before);
  const links = new Map<LinkedAnnotation, string>();
  const counts = { conflicts: 0, doubled: 0, refusedDrafts: 0 };
  const linked = base.filter(({ segmentId }) => segmentId);
  const pairs = pairSegments(linked, incoming);

  for (const [annotation, earlier] of pairs) {
    const segment = before.get(earlier.segmentId!)!;
    links.set(annotation, segment.id);
    const revised = revise(segment, contentOf(earlier), annotation);
    after.set(segment.id, revised);
    if (revised.text !== segment.text && segment.text !== earlier.text && standing(segment) === checked)
      counts.conflicts++;
  }

  const kept = new Set(pairs.values());
  for (const earlier of removes ? linked : []) {
    const segment = before.get(earlier.segmentId!)!;
    // Work done on a segment since the file's earlier version outweighs its removal.
    if (!kept.has(earlier) && isDeepStrictEqual(contentOf(segment), contentOf(earlier))) {
      after.set(segment.id, { ...segment, deleted: true });
    }
  }

  const own = new Set(links.values());
  const others = new Set([...after.values()].filter(({ id, deleted }) => !deleted && !own.has(id)));
  const unpaired = () => incoming.filter((annotation) => !links.has(annotation));
  for (const [annotation, segment] of pairBy(identical, others, unpaired())) {
    links.set(annotation, segment.id);
    others.delete(segment);
    after.set(segment.id, {
      ...segment,
      language: segment.language ?? annotation.language,
      translations: [
        ...new Map([...segment.translations, ...annotation.translations].map((t) => [t.text, t])).values(),
      ],
      wordTags: tagsWithin(segment.text, [...annotation.wordTags, ...segment.wordTags]),
      draft: segment.draft && annotation.draft,
    });
  }

  const overlapping = indexSpans(others);
  for (const annotation of unpaired()) {
    const rivals = overlapping(annotation).filter((other) => isSameSpeech(annotation, other));
    if (rivals.some((rival) => standing(rival) > standing(annotation)) && !annotation.translations.length) {
      counts.refusedDrafts += Number(annotation.draft);
      continue;
    }
    if (standing(annotation) === checked && rivals.some((rival) => standing(rival) === checked)) counts.doubled++;
    for (const rival of rivals) {
      const givesWay = standing(rival) <= Math.min(drafted, standing(annotation)) && !hasNotes(rival);
      if (givesWay) after.set(rival.id, { ...rival, deleted: true });
    }
    const id = randomUUID();
    links.set(annotation, id);
    after.set(id, { ...contentOf(annotation), ...unmarked, id });
  }

  return {
    revisions: [...after.values()].filter((segment) => !isDeepStrictEqual(segment, before.get(segment.id))),
    annotations: incoming.map((annotation) => ({ ...annotation, segmentId: links.get(annotation) ?? null })),
    ...counts,
  };
}

/** Takes from the file only what was changed in it, so that it cannot undo other work on the segment. */
function revise(segment: Revision, earlier: Content, now: Content): Revision {
  const revised = { ...segment };
  function take<K extends keyof Content>(...fields: K[]): void {
    if (fields.every((field) => isDeepStrictEqual(now[field], earlier[field]))) return;
    for (const field of fields) (revised as Content)[field] = now[field];
    if (!now.draft) revised.deleted = false;
  }
  take('start', 'end');
  take('speaker');
  take('language');
  take('translations');
  take('wordTags');
  if (standing(segment) !== checked || (!now.draft && now.text !== earlier.text)) take('text', 'draft');
  revised.reviewed &&= revised.text === segment.text;
  return revised;
}

function isSameSpeech(a: Content, b: Content): boolean {
  const sameSpeaker = a.speaker === b.speaker || a.speaker === null || b.speaker === null;
  return sameSpeaker && overlap(a, b) > Math.min(length(a), length(b)) / 2;
}
