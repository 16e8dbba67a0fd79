import { z } from 'zod';
import type { Value } from '../graph/runtime.ts';
import { frameLength, sampleRate } from '../signal/spectrum.ts';
import type { Checkpoint } from '../weights/checkpoint.ts';

const file = 'preprocessor_config.json';
const preprocessor = z.object({
  do_normalize: z.boolean().default(true),
  sampling_rate: z.literal(sampleRate).optional(),
});

/** Gives the samples as this model takes them: at least one frame, and standardised unless it says otherwise. */
export function waveformInput(checkpoint: Checkpoint): (samples: Float32Array) => Value {
  const standardises = !checkpoint.hasFile(file) || checkpoint.json(file, preprocessor).do_normalize;
  return (samples) => {
    const data = new Float32Array(Math.max(frameLength, samples.length));
    data.set(samples);
    if (standardises) {
      let [sum, squares] = [0, 0];
      for (const sample of data) [sum, squares] = [sum + sample, squares + sample * sample];
      const mean = sum / data.length;
      const scale = 1 / Math.sqrt(Math.max(0, squares / data.length - mean ** 2) + 1e-7);
      for (let i = 0; i < data.length; i++) data[i] = (data[i]! - mean) * scale;
    }
    return { data, shape: [data.length] };
  };
}
