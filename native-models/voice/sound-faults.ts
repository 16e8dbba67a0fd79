/** What is wrong with the sound of an utterance, whatever its text. */
import { sampleRate } from '../signal/spectrum.ts';
import { voiceFrame } from './silero.ts';

/** Counts that can be added over the parts of a long segment. */
export interface SoundCounts {
  frames: number;
  /** Frames of speech, those near the loudest, and of those the ones with nothing above a hum. */
  spoken: number;
  loud: number;
  hummed: number;
  /** Samples at the ceiling. */
  flat: number;
}

/** In hertz. Any vowel has its first formant about here or higher, and more above it. */
const humBelow = 330;

/** `chances` are of speech, for each frame. */
export function countSound(samples: Float32Array, chances: Float32Array): SoundCounts {
  const frames = Array.from({ length: Math.floor(samples.length / voiceFrame) }, (_, frame) => {
    let [energy, change] = [0, 0];
    for (let i = frame * voiceFrame + 1; i < (frame + 1) * voiceFrame; i++) {
      energy += samples[i]! ** 2;
      change += (samples[i]! - samples[i - 1]!) ** 2;
    }
    return { energy, hertz: (Math.sqrt(change / energy) * sampleRate) / (2 * Math.PI) };
  });
  const loudest = Math.max(1e-4, ...frames.map(({ energy }) => energy));
  const loud = frames.filter(({ energy }) => energy > loudest / 30);
  // Resampling and lossy coding make a flat top ripple, so the ceiling is taken a little below the highest samples.
  const sizes = samples.map(Math.abs).sort();
  const ceiling = 0.9 * (sizes[Math.floor(0.999 * sizes.length)] ?? 0);
  return {
    frames: frames.length,
    spoken: chances.filter((chance) => chance >= 0.3).length,
    loud: loud.length,
    hummed: loud.filter(({ hertz }) => hertz < humBelow).length,
    flat: ceiling > 0.05 ? sizes.length - sizes.findIndex((size) => size >= ceiling) : 0,
  };
}

export function soundFaults(parts: SoundCounts[]): ('silent' | 'humming' | 'clipped')[] {
  const sum = (name: keyof SoundCounts) => parts.reduce((total, part) => total + part[name], 0);
  const seconds = (frames: number) => (frames * voiceFrame) / sampleRate;
  if (seconds(sum('loud')) > 0.7 && sum('hummed') > 0.9 * sum('loud')) return ['humming'];
  const isSilent = sum('spoken') < 0.25 * sum('frames') && seconds(sum('frames') - sum('spoken')) > 2;
  if (isSilent) return ['silent'];
  return sum('flat') > 0.02 * voiceFrame * sum('loud') ? ['clipped'] : [];
}
