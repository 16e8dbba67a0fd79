import type { TFunction } from 'i18next';
import { genreName } from '../../core/library/genres.ts';
import type { Shelved } from '../../core/library/library.ts';
import { fold } from '../../core/text/matching.ts';

/** The recordings whose details hold every one of the words. */
export function matching(all: Shelved[], words: string, t: TFunction): Shelved[] {
  const wanted = fold(words).split(' ').filter(Boolean);
  if (!wanted.length) return all;
  return all.filter(({ title, speakers, date, place, dialect, genre, notes, circle }) => {
    const about = fold([title, ...speakers, date, place, dialect, genreName(genre, t), notes, circle?.name].join(' '));
    return wanted.every((word) => about.includes(word));
  });
}
