/** Find and replace across a project. It can be undone as a whole, or in one recording from its editor. */
import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { applyEdit, type Change } from '../editing/edits.ts';
import type { Project } from '../project/project.ts';
import type { Vault } from '../project/vault.ts';
import { replaceRanges } from '../text/matching.ts';
import { type Hit, hitsByRecording } from './search.ts';

export const replacementSchema = z.object({
  query: z.string().max(1000),
  replacement: z.string().max(1000),
  diacritics: z.boolean(),
  matchCase: z.boolean(),
  wholeWords: z.boolean(),
  translations: z.boolean(),
  /** The ids of segments to leave as they are. */
  except: z.array(z.string()),
});
export type Replacement = z.infer<typeof replacementSchema>;

/** One recording's at a time, each read whole, so that it can be changed before the next is read. */
function* hitsToChange(vault: Vault, wanted: Replacement): Generator<Hit[]> {
  for (const hits of hitsByRecording(vault, wanted.query, wanted)) {
    yield [...hits].flatMap((hit) => {
      const ranges = hit.ranges.map((own, i) => (i === 0 || wanted.translations ? own : []));
      return ranges.some(({ length }) => length) ? { ...hit, ranges } : [];
    });
  }
}

export function previewReplacement(places: Project[], wanted: Replacement, limit: number) {
  const hits: Hit[] = [];
  let total = 0;
  for (const { vault } of places) {
    vault.db.transaction(() => {
      for (const own of hitsToChange(vault, wanted)) {
        hits.push(...own.slice(0, limit - hits.length));
        total += own.length;
      }
    })();
  }
  return { hits, total };
}

export function replace(places: Project[], wanted: Replacement, author: string): { batch: string; segments: number } {
  const except = new Set(wanted.except);
  const change = ({ segment: { id, text, translations, draft, reviewed }, ranges }: Hit): Change => ({
    id,
    text: replaceRanges(text, ranges[0]!, wanted.replacement),
    translations: translations.map((own, i) => ({
      ...own,
      text: replaceRanges(own.text, ranges[i + 1]!, wanted.replacement),
    })),
    // A change of spelling is no check of a draft, and no reason to review again.
    draft,
    reviewed,
  });
  const batch = randomUUID();
  const run = (project: Project) => {
    let segments = 0;
    for (const hits of hitsToChange(project.vault, wanted)) {
      const changes = hits.filter(({ segment }) => !except.has(segment.id)).map(change);
      if (changes.length) applyEdit(project, hits[0]!.recordingId, { id: randomUUID(), batch, changes }, author);
      segments += changes.length;
    }
    return segments;
  };
  return { batch, segments: places.reduce((sum, place) => sum + place.vault.db.transaction(run).immediate(place), 0) };
}
