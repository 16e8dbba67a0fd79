import { sampleRate } from './spectrum.ts';

/** A gliding buzz in syllables, for trying a device with sound that is nobody's. */
export function trialSound(seconds: number): Float32Array {
  return Float32Array.from({ length: seconds * sampleRate }, (_, i) => {
    const t = i / sampleRate;
    const buzz = ((140 * t + 6 * Math.sin(5 * t)) % 1) - 0.5;
    return 0.4 * buzz * Math.sin(9 * t) ** 2 + 0.01 * Math.sin(i * i);
  });
}
