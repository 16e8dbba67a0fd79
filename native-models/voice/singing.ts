/** Finds song and chant, which Silero often takes for music, by their held and changing pitch. */
import { PitchDetector } from 'pitchy';
import { sampleRate } from '../signal/spectrum.ts';
import { voiceFrame } from './silero.ts';

/** Every other frame is looked at, at half the rate: 64 ms holds four periods of the lowest voice. */
const stride = 2;
const [lowest, highest] = [65, 1000]; // hertz
const leastClarity = 0.7;
/** About −50 dBFS. */
const leastLevel = 0.003;
/** In looks, on each side: singing is judged over 2 s. */
const around = 16;
const leastPitched = 0.4;
/** In looks: a consonant or a breath. */
const bridged = 10;
/** In semitones. A hum, a beep or an engine keeps one pitch. */
const leastRange = 0.3;

export function singingDetector() {
  const detector = PitchDetector.forFloat32Array(voiceFrame);
  detector.minVolumeAbsolute = leastLevel;
  const halved = new Float32Array(voiceFrame);
  function pitchAt(samples: Float32Array, look: number): number | undefined {
    const first = look * stride * voiceFrame;
    for (let i = 0; i < voiceFrame; i++)
      halved[i] = ((samples[first + 2 * i] ?? 0) + (samples[first + 2 * i + 1] ?? 0)) / 2;
    const [hertz, clarity] = detector.findPitch(halved, sampleRate / 2);
    return clarity > leastClarity && hertz > lowest && hertz < highest ? 12 * Math.log2(hertz) : undefined;
  }
  let before: (number | undefined)[] = [];

  /** For each frame of the next samples of one stream. Frames that are `spoken` are not looked at. */
  return (samples: Float32Array, spoken: boolean[]): boolean[] => {
    const looks = Math.ceil(spoken.length / stride);
    const own = Array.from({ length: looks }, (_, i) => (spoken[i * stride] ? undefined : pitchAt(samples, i)));
    const all = [...before, ...own];
    before = all.slice(-2 * around);
    const isPitched = (pitch: number | undefined) => pitch !== undefined;
    const sung = own.map((_, i) => {
      const at = all.length - looks + i;
      const sides = [all.slice(Math.max(0, at - bridged), at + 1), all.slice(at, at + bridged + 1)];
      if (spoken[i * stride] || !sides.every((side) => side.some(isPitched))) return false;
      const from = Math.max(0, Math.min(at - around, all.length - 2 * around));
      const near = all
        .slice(from, from + 2 * around)
        .filter(isPitched)
        .sort((a, b) => a - b);
      const quantile = (share: number) => near[Math.floor(share * near.length)]!;
      return near.length >= leastPitched * 2 * around && quantile(0.9) - quantile(0.1) >= leastRange;
    });
    return spoken.map((_, frame) => sung[Math.floor(frame / stride)]!);
  };
}
