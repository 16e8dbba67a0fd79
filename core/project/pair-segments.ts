import { indexSpans } from '../formats/spans.ts';
import type { Content } from './segments.ts';

type Key = (segment: Content) => unknown[];

export const identical: Key = ({ speaker, start, end, text }) => [speaker, start, end, text];
export const sameTimes: Key = ({ speaker, start, end }) => [speaker, start, end];
export const sameText: Key = ({ speaker, text }) => (text ? [speaker, text] : []);

/** Pairs each of `after` with one of `before` that has its key. An empty key pairs with nothing. */
export function pairBy<B extends Content, A extends Content>(key: Key, before: Iterable<B>, after: Iterable<A>) {
  const waiting = Map.groupBy([...before].reverse(), (segment) => JSON.stringify(key(segment)));
  waiting.delete('[]');
  const pairs = new Map<A, B>();
  for (const segment of after) {
    const match = waiting.get(JSON.stringify(key(segment)))?.pop();
    if (match) pairs.set(segment, match);
  }
  return pairs;
}

/** For each of `after`, the one of `before` that it was edited from. It goes by content, since ELAN may renumber ids. */
export function pairSegments<B extends Content, A extends Content>(before: B[], after: A[]): Map<A, B> {
  const pairs = new Map<A, B>();
  const [earlier, later] = [new Set(before), new Set(after)];
  function pair(segment: A, match: B): void {
    pairs.set(segment, match);
    later.delete(segment);
    earlier.delete(match);
  }
  function byKey(key: Key): void {
    for (const [segment, match] of pairBy(key, earlier, later)) pair(segment, match);
  }
  function byOverlap(same: 'text' | 'speaker'): void {
    const overlapping = indexSpans(earlier);
    for (const segment of later) {
      const match = overlapping(segment).find((other) => earlier.has(other) && other[same] === segment[same]);
      if (match) pair(segment, match);
    }
  }

  byKey((segment) => [...identical(segment), segment.language, segment.translations, segment.draft]);
  byKey(identical);
  byOverlap('text');
  byKey(sameTimes);
  byKey(sameText);
  byOverlap('speaker');
  byKey(({ start, end }) => [start, end]);
  return pairs;
}
