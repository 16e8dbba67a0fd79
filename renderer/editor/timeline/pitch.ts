import { PitchDetector } from 'pitchy';
import { listeningFormat } from '../../../core/listening/layout.ts';

const windowSize = 1024; // 43 ms: two periods of the lowest voice
const [lowest, highest] = [55, 700]; // hertz

/** The samples around a point, given from 0 to 1, with silence beyond the ends. */
export function windowAt(samples: Int16Array, point: number, size: number): Float32Array {
  const first = Math.round(point * samples.length - size / 2);
  return new Float32Array(size).map((_, i) => (samples[first + i] ?? 0) / 32768);
}

/** Hertz at evenly spaced points, or 0 where there is no voice. */
export function trackPitch(samples: Int16Array, points: number): number[] {
  const detector = PitchDetector.forFloat32Array(windowSize);
  detector.minVolumeAbsolute = 0.002;
  return Array.from({ length: points }, (_, i) => {
    const [hertz, clarity] = detector.findPitch(
      windowAt(samples, (i + 0.5) / points, windowSize),
      listeningFormat.sampleRate,
    );
    return clarity > 0.85 && hertz > lowest && hertz < highest ? hertz : 0;
  });
}
