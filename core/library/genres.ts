import type { Say } from '../text/phrases.ts';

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
export function genreName(genre: string, say: (key: Extract<Parameters<Say>[0], `genre.${string}`>) => string): string {
  const known = genres.find((own) => own === genre);
  return known ? say(`genre.${known}`) : genre;
}
