export { headerBytes } from '../audio/wav-header.ts';

/** The window plays and draws a listening copy, since browsers cannot read every format or seek exactly in MP3. */
export const listeningFormat = { sampleRate: 24_000, channels: 1, bits: 16 };

/** A peak is one byte: the greatest size of a sample in its stretch, as a square root so that quiet speech shows. */
export const peaksPerSecond = 100;
