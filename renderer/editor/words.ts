import { type PlacedWord, placeWords } from '../../core/editing/place-words.ts';
import { doubtfulBelow } from '../../native-models/recognised.ts';
import type { Segment } from './document.ts';

const placed = new WeakMap<Segment, PlacedWord[]>();

export function wordsOf(segment: Segment): PlacedWord[] {
  if (!placed.has(segment)) placed.set(segment, placeWords(segment.text, segment, segment.words));
  return placed.get(segment)!;
}

export const doubtsOf = (segment: Segment) =>
  wordsOf(segment).filter(({ heard }) => heard && heard.confidence < doubtfulBelow);

export const wordAt = (segment: Segment, caret: number) =>
  wordsOf(segment).find(({ from, to }) => from <= caret && caret <= to);
