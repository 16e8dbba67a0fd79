/** Whisper's log-mel spectrogram, at 100 Hz. */
import { linear } from '../graph/layers.ts';
import type { Tensor } from '../graph/tensor.ts';
import { evenlySpaced, frameLength, hop, hopRows, melFilters, powerSpectrum, sampleRate } from '../signal/spectrum.ts';

// Slaney's scale is linear up to 1 kHz, which is 15 mel, and logarithmic above.
const logStep = Math.log(6.4) / 27;
const hertz = (mel: number) => (mel < 15 ? (200 * mel) / 3 : 1000 * Math.exp(logStep * (mel - 15)));
const hann = evenlySpaced(0, 2 * Math.PI, frameLength + 1).map((angle) => 0.5 - 0.5 * Math.cos(angle));

/** Frames are centred, so the audio is mirrored at both ends. */
export function logMelInput(samples: Float32Array) {
  const half = frameLength / 2;
  const padded = new Float32Array(samples.length + frameLength);
  padded.set(samples, half);
  for (let i = 1; i <= half; i++) {
    padded[half - i] = samples[i] ?? 0;
    padded[half + samples.length - 1 + i] = samples[samples.length - 1 - i] ?? 0;
  }
  return hopRows(padded, Math.max(2, Math.floor(samples.length / hop)));
}

export function logMel(hops: Tensor, bins: number): Tensor {
  const edges = evenlySpaced(0, 15 + Math.log(sampleRate / 2000) / logStep, bins + 2).map(hertz);
  const filters = melFilters(evenlySpaced(0, sampleRate / 2, frameLength / 2 + 1), edges, (width) => 2 / width);
  const power = powerSpectrum(hops, frameLength, (row) => row.map((value, i) => value * hann[i]!));
  const level = linear(power, filters).atLeast(1e-10).log().mul(Math.LOG10E);
  return level.atLeast(level.max().sub(8)).add(4).div(4);
}
