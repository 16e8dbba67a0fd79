import { type Print, squaredDistance } from './prints.ts';

/** Beyond this squared distance, a print is of another voice. Another day and room add to a voice's distance. */
const sameVoice = 0.18;
/** Over a print's frames, this is the squared distance that chance alone gives it. */
const noise = 40;

/** The nearest of the `known` prints, and whether it is near enough to be the same voice. All are in the voice space. */
export function nearestVoice(print: Print, known: Print[]): { index: number; isSame: boolean } | undefined {
  const distances = known.map((other) => squaredDistance(print, other) - noise / other.frames);
  const least = Math.min(...distances);
  return known.length
    ? { index: distances.indexOf(least), isSame: least - noise / print.frames < sameVoice }
    : undefined;
}
