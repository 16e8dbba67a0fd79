/**
 * Marks, in an ELAN file's header, the text that the machine wrote. ELAN and pympi keep header properties when
 * they save, but may renumber annotations, so the marks are short hashes of the text itself.
 */
import { createHash } from 'node:crypto';
import { milliseconds } from '../spans.ts';
import type { Annotation, ElanDocument } from './document.ts';

const draftsProperty = 'voicekeep-drafts';
/** A person's text that happens to equal a draft elsewhere in the file. */
const checkedProperty = 'voicekeep-checked';
export const draftPropertyNames = [draftsProperty, checkedProperty];
/** A digest of every annotation as first written. It names the file through later edits, and shows if there were any. */
export const originProperty = 'voicekeep-origin';

type Text = Pick<Annotation, 'start' | 'text'> & { draft?: boolean };
type TierContent = { id: string; participant: string | null; annotations: Omit<Annotation, 'id' | 'anchor'>[] };

const mostPieces = 4;
const words = (text: string) => text.normalize().match(/\S+/g) ?? [];
const short = (hash: ReturnType<typeof createHash>) => hash.digest('hex').slice(0, 12);
const mark = (text: string) => short(createHash('sha256').update(`${words(text).join(' ')} `));
const placedMark = ({ start, text }: Text) => mark(`${milliseconds(start)} ${text}`);

/** Whether the text is one draft, or several that were merged. */
function isWholeDrafts(text: string, marks: Set<string>): boolean {
  if (marks.has(mark(text))) return true;
  let rest: ReturnType<typeof createHash> | undefined;
  for (const word of words(text)) {
    rest = (rest ?? createHash('sha256')).update(`${word} `);
    if (marks.has(short(rest.copy()))) rest = undefined;
  }
  return !rest;
}

/** Those of a tier's texts that are drafts: as they were written, merged, or split with no word changed. */
function matchDrafts<T extends Text>(tier: T[], marks: Set<string>): T[] {
  if (!marks.size) return [];
  const texts = tier.filter(({ text }) => words(text).length);
  const drafts = new Set(texts.filter(({ text }) => isWholeDrafts(text, marks)));
  for (let first = 0; first < texts.length; first++) {
    for (let count = 2; count <= mostPieces; count++) {
      const pieces = texts.slice(first, first + count);
      if (marks.has(mark(pieces.map(({ text }) => text).join(' ')))) for (const piece of pieces) drafts.add(piece);
    }
  }
  return [...drafts];
}

/** Gives a search for the drafts among one tier's texts, which must be in order of time. */
export function readDraftMarks({ properties }: ElanDocument): <T extends Text>(tier: T[]) => T[] {
  const marks = new Set(words(properties.get(draftsProperty) ?? ''));
  const checked = new Set(words(properties.get(checkedProperty) ?? ''));
  return (tier) => matchDrafts(tier, marks).filter((text) => !checked.has(placedMark(text)));
}

export function draftProperties(tiers: Text[][]): [name: string, value: string][] {
  const marks = new Set(tiers.flat().flatMap(({ draft, text }) => (draft && text ? [mark(text)] : [])));
  const checked = tiers.flatMap((tier) => matchDrafts(tier, marks)).filter(({ draft }) => !draft);
  const properties: [string, string][] = [
    [draftsProperty, [...marks].join(' ')],
    [checkedProperty, checked.map(placedMark).join(' ')],
  ];
  return properties.filter(([, value]) => value);
}

export function digestOfTiers(tiers: TierContent[]): string {
  const rows = tiers.flatMap(({ id, participant, annotations }) =>
    annotations.map(({ start, end, text }) =>
      JSON.stringify([id, participant, milliseconds(start), milliseconds(end), text]),
    ),
  );
  return createHash('sha256').update(rows.sort().join('\n')).digest('hex').slice(0, 32);
}
