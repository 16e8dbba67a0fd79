/** Kaldi filterbanks, normalised over the utterance: 80 values at 100 Hz, in an even number of frames. */
import { linear } from '../graph/layers.ts';
import type { Tensor } from '../graph/tensor.ts';
import { evenlySpaced, frameLength, hop, hopRows, melFilters, powerSpectrum, sampleRate } from '../signal/spectrum.ts';

const bins = 80;
const fourierSize = 512;
const preEmphasis = 0.97;
const mel = (hertz: number) => 1127 * Math.log(1 + hertz / 700);
const povey = evenlySpaced(0, 2 * Math.PI, frameLength).map((angle) => (0.5 - 0.5 * Math.cos(angle)) ** 0.85);

/** Scaling to 16 bits, removing the mean, pre-emphasis and the window are all linear, so they fold into one row. */
function fold(row: Float64Array): Float64Array {
  const windowed = row.map((value, i) => value * povey[i]! * 2 ** 15);
  const emphasised = windowed.map((value, i) => value - preEmphasis * ((windowed[i + 1] ?? 0) + (i ? 0 : value)));
  const mean = emphasised.reduce((a, b) => a + b) / frameLength;
  return emphasised.map((value) => value - mean);
}

export function filterbankInput(samples: Float32Array) {
  const pairs = Math.floor((1 + (samples.length - frameLength) / hop) / 2);
  return hopRows(samples, 2 * Math.max(1, pairs));
}

export function filterbanks(hops: Tensor): Tensor {
  const positions = evenlySpaced(0, sampleRate / 2, fourierSize / 2 + 1).map(mel);
  const filters = melFilters(positions, evenlySpaced(mel(20), mel(sampleRate / 2), bins + 2));
  const energies = linear(powerSpectrum(hops, fourierSize, fold), filters)
    .atLeast(2 ** -23)
    .log();
  const centred = energies.sub(energies.mean([0]));
  const degrees = energies.lengths(0, 1).cast('float32').sub(1);
  const variance = centred.mul(centred).sum([0]).div(degrees);
  return centred.div(variance.add(1e-7).sqrt());
}
