import type { TFunction } from 'i18next';

export const genres = [
  'story',
  'song',
  'chant',
  'elicitation',
  'conversation',
  'speech',
  'prayer',
  'lesson',
  'history',
] as const;

/** A genre that is not one of ours is the community's own word for it. */
export function genreName(genre: string, t: TFunction): string {
  const known = genres.find((own) => own === genre);
  return known ? t(`genre.${known}`) : genre;
}
