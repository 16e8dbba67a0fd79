/** A channel that has never come within 40 dB of the loudest is an unused input. */
const unusedEnergy = 1e-4;
/** The correlation with the loudest channel beyond which a channel is clearly in or out of phase. */
const clearCorrelation = 0.5;
/** Samples over which weights change, so that the change makes no click. */
const fade = 256;

/** Averages the channels in use, after turning over any that would cancel the loudest. */
export class Downmix {
  /** For each channel: 1, -1 if it is turned over, or 0 while it is unused. */
  #signs: number[] = [];
  #weights: number[] = [];

  /** Overwrites samples that are not finite with 0. */
  mix(channels: Float32Array[]): Float32Array {
    const energies = channels.map(cleanEnergy);
    if (channels.length === 1) return channels[0]!.slice();
    if (channels.length !== this.#signs.length) {
      this.#signs = channels.map(() => 0);
      this.#weights = [];
    }
    this.#chooseSigns(channels, energies);
    const used = this.#signs.filter(Boolean).length || 1;
    // The first channel in use keeps its polarity, whichever is loudest.
    const polarity = this.#signs.find(Boolean) ?? 1;
    const weights = this.#signs.map((sign) => (sign * polarity) / used);
    const mono = new Float32Array(channels[0]!.length);
    for (const [c, samples] of channels.entries())
      addWeighted(mono, samples, this.#weights[c] ?? weights[c]!, weights[c]!);
    this.#weights = weights;
    return mono;
  }

  #chooseSigns(channels: Float32Array[], energies: number[]): void {
    const peak = Math.max(...energies);
    const loudest = energies.indexOf(peak);
    const reference = this.#signs[loudest] || 1;
    for (const [c, samples] of channels.entries()) {
      if (energies[c]! <= peak * unusedEnergy) continue;
      const correlation = c === loudest ? 1 : dot(samples, channels[loudest]!) / Math.sqrt(energies[c]! * peak);
      if (Math.abs(correlation) > clearCorrelation) this.#signs[c] = reference * Math.sign(correlation);
      else this.#signs[c] ||= 1;
    }
  }
}

function cleanEnergy(samples: Float32Array): number {
  const energy = dot(samples, samples);
  if (Number.isFinite(energy)) return energy;
  for (let i = 0; i < samples.length; i++) if (!Number.isFinite(samples[i])) samples[i] = 0;
  return dot(samples, samples);
}

function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i]! * b[i]!;
  return sum;
}

function addWeighted(sum: Float32Array, samples: Float32Array, before: number, weight: number): void {
  const faded = Math.min(fade, sum.length);
  for (let i = 0; i < faded; i++) sum[i]! += samples[i]! * (before + ((weight - before) * i) / faded);
  for (let i = faded; i < sum.length; i++) sum[i]! += samples[i]! * weight;
}
